#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "drydock/runtime/engine_process.h"

namespace drydock {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

const std::string& guest() {
  static const std::string object = read_file(GUEST, kMiB).value();
  return object;
}

Result<Turn> turn_of_guest(std::string_view deed) {
  EngineProcess process(guest(), {}, {.guard = {.per_limit = 0, .least = 500ms}});
  return process.take_turn("", kSetupTime).and_then([&](const Turn&) {
    return process.take_turn(deed, 1ms);
  });
}

struct DeedCase {
  std::string_view deed;
  std::string_view code;
  std::string_view message;
};

constexpr auto kDeeds = std::to_array<DeedCase>({
    {"open a file", "sandbox_failed", "SIGSYS"},
    {"make a socket", "sandbox_failed", "SIGSYS"},
    {"fork", "sandbox_failed", "SIGSYS"},
    {"start a thread", "sandbox_failed", "SIGSYS"},
    {"run a program", "sandbox_failed", "SIGSYS"},
    {"read the real clock", "sandbox_failed", "SIGSYS"},
    {"write to another descriptor", "sandbox_failed", "SIGSYS"},
    {"make memory executable", "sandbox_failed", "SIGSYS"},
    {"open the guard pages", "sandbox_failed", "SIGSYS"},
    {"write to its code", "sandbox_failed", "status 139"},
    {"report too many instructions", "sandbox_failed", "cannot be true"},
    {"report less memory", "sandbox_failed", "cannot be true"},
    {"report endless output", "sandbox_failed", "cannot be true"},
    {"report an unknown end", "sandbox_failed", "cannot be true"},
    {"wait for ever", "sandbox_failed", "stopped answering"},
    {"compute for ever", "cpu_guard", "0.5 s of real CPU time"},
});

TEST(Sandbox, VoidsTheTurnOfCodeThatBreaksOut) {
  for (const auto& [deed, code, message] : kDeeds) {
    const auto turn = turn_of_guest(deed);
    ASSERT_FALSE(turn) << deed;
    EXPECT_EQ(turn.error().code, code) << deed;
    EXPECT_THAT(turn.error().message, HasSubstr(message)) << deed;
  }
}

TEST(Sandbox, RunsNoConstructor) {
  const auto turn = turn_of_guest("trap if constructed");
  ASSERT_TRUE(turn) << turn.error().message;
  EXPECT_EQ(turn->end, TurnEnd::Exit);
}

TEST(Sandbox, RefusesAnObjectThatIsCutShort) {
  for (const std::size_t size : {0, 10, 64, 200, 1000}) {
    EngineProcess process(std::string_view(guest()).substr(0, size), {}, {});
    const auto turn = process.take_turn("", kSetupTime);
    ASSERT_FALSE(turn);
    EXPECT_THAT(turn.error().message, HasSubstr("malformed"));
  }
}

TEST(Sandbox, StopsWaitingWhenCancelled) {
  const Cancellation cancellation = Cancellation::on_demand();
  EngineProcess process(guest(), {}, {.cancellation = cancellation});
  ASSERT_TRUE(process.take_turn("", kSetupTime));
  cancellation.cancel();
  EXPECT_EQ(process.take_turn("compute for ever", 1ms).error().code, "interrupted");
}

TEST(CpuGuard, AllowsAMinuteForAnOfficialMove) {
  EXPECT_EQ(CpuGuard().allowance_for(kDefaultMoveTime), 60s);
  EXPECT_EQ(CpuGuard().allowance_for(1ms), 60s);
  EXPECT_EQ(CpuGuard().allowance_for(1s), 600s);
}

}  // namespace
}  // namespace drydock
