#include "jobs.h"

#include <gmock/gmock.h>

#include "drydock/system/landlock.h"
#include "scratch.h"

namespace drydock {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

// The jobs are real runs of clang, on sources that ask too much of it.
class JobsTest : public ScratchTest {
 protected:
  Job compiling(std::string_view source, const std::string& output = "out") {
    EXPECT_TRUE(write_file(scratch / "source.cpp", source));
    return {scratch / "job",
            {{CLANG, {"-c", scratch / "source.cpp", "-fconstexpr-steps=2000000000", "-o", output}}},
            {scratch / "source.cpp"}};
  }

  static std::string fault_of(Job job) {
    const Result<> done = JobRunner({}, 1).run(std::move(job));
    return done ? "" : done.error().message;
  }
};

TEST_F(JobsTest, AJobSeesOnlyItsInputsAndItsFolder) {
  if (!landlock_ruleset({}, scratch).value()) GTEST_SKIP() << "this kernel has no Landlock";
  ASSERT_TRUE(write_file(scratch / "secret.h", "int secret;"));
  EXPECT_EQ(fault_of(compiling("int x;")), "");
  EXPECT_THAT(fault_of(compiling("#include \"secret.h\"")), HasSubstr("Permission denied"));
  EXPECT_THAT(fault_of(compiling("int x;", scratch / "elsewhere")), HasSubstr("Permission denied"));
}

TEST_F(JobsTest, AJobIsStoppedAtItsCpuTime) {
  Job job = compiling("constexpr int spin() { for (;;) {} return 0; } constexpr int x = spin();");
  job.cpu_time = 1s;
  EXPECT_THAT(fault_of(job), HasSubstr("killed by SIGKILL"));
}

TEST_F(JobsTest, AJobIsStoppedAtItsMemory) {
  Job job = compiling("char large[100'000'000] = {[99'999'999] = 1};");
  job.memory = 200 * kMiB;
  EXPECT_THAT(fault_of(job), HasSubstr("needs over 200.0 MiB"));
}

TEST_F(JobsTest, AJobIsStoppedAtItsFileSize) {
  EXPECT_THAT(fault_of(compiling(R"(asm(".data; .fill 300000000");)")), HasSubstr("file size"));
}

}  // namespace
}  // namespace drydock
