#include "drydock/embed.h"

#include <gmock/gmock.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <sstream>

namespace drydock::embed {
namespace {

using std::chrono_literals::operator""ms;
using testing::HasSubstr;
using testing::StartsWith;

std::string dice() {
  std::ostringstream bytes;
  bytes << std::ifstream(DICE, std::ios::binary).rdbuf();
  return bytes.str();
}

class Embedding : public testing::Test {
 protected:
  static std::string cache() { return testing::TempDir() + "drydock-" + std::to_string(getpid()); }
  static void TearDownTestSuite() { std::filesystem::remove_all(cache()); }

  static Build build(Tier tier = Tier::Quick, std::vector<DataFile> files = {}) {
    return *Compiler::open(cache())->compile(*Engine::admit(dice(), std::move(files)), tier);
  }

  static Turn first_turn(const Build& build, const char* input, std::uint64_t seed = 0,
                         bool moves_first = true) {
    return *Process::start(build, seed, moves_first)->take_turn(input, 1ms);
  }
};

TEST_F(Embedding, RefusalsHaveTheirCodes) {
  EXPECT_THAT(Engine::admit("not a module").error().code, StartsWith("rejected_"));
  EXPECT_THAT(Engine::admit(dice(), {{"../book", ""}}).error().code, StartsWith("rejected_"));
  EXPECT_EQ(Compiler::open("/dev/null/cache").error().code, "system_error");
  EXPECT_EQ(Process::start(build(), 1ULL << 53).error().code, "usage");
  auto process = Process::start(build());
  for (const auto limit : {0ms, -1ms, std::chrono::milliseconds::max()})
    EXPECT_EQ(process->take_turn("a", limit).error().code, "usage");
  EXPECT_EQ(process->take_turn("a", 1ms)->end, TurnEnd::Waiting);
}

TEST_F(Embedding, TheSeedAndTheSideDecideTheRandomNumbers) {
  const std::string rolled = first_turn(build(), "a", 7).output;
  EXPECT_EQ(rolled.size(), 8);
  EXPECT_EQ(first_turn(build(), "a", 7).output, rolled);
  EXPECT_NE(first_turn(build(), "a", 8).output, rolled);
  EXPECT_NE(first_turn(build(), "a", 7, false).output, rolled);
}

TEST_F(Embedding, AFaultEndsTheTurnAndIsNoError) {
  EXPECT_EQ(first_turn(build(), "l").end, TurnEnd::Timeout);
  EXPECT_EQ(first_turn(build(), "q").end, TurnEnd::Exit);
  auto process = Process::start(build());
  EXPECT_EQ(process->start_up().end, TurnEnd::Waiting);
  const Turn turn = *process->take_turn("x", 1ms);
  EXPECT_EQ(turn.end, TurnEnd::Crash);
  EXPECT_EQ(turn.cause, "divided by zero");
  EXPECT_EQ(process->take_turn("a", 1ms).error().code, "sandbox_failed");
}

TEST_F(Embedding, DataFilesPayTheDockingFee) {
  const Turn light = first_turn(build(), "a");
  const Turn heavy = first_turn(build(Tier::Quick, {{"book", std::string(4 << 20, 'b')}}), "a");
  EXPECT_EQ(heavy.instructions, light.instructions);
  EXPECT_GT(heavy.charged, light.charged);
}

TEST_F(Embedding, BothTiersCountAlike) {
  const Build quick = build();
  const Build best = build(Tier::Best);
  EXPECT_EQ(quick.tier(), Tier::Quick);
  EXPECT_EQ(best.tier(), Tier::Best);
  EXPECT_GT(first_turn(quick, "a").instructions, 0);
  EXPECT_EQ(first_turn(best, "a").instructions, first_turn(quick, "a").instructions);
}

TEST_F(Embedding, TheInstrumentedModuleExportsItsFuel) {
  EXPECT_THAT(*Compiler::open(cache())->instrument(*Engine::admit(dice())),
              HasSubstr("drydock.fuel"));
}

}  // namespace
}  // namespace drydock::embed
