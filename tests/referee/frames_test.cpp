#include "drydock/referee/frames.h"

#include <gtest/gtest.h>

#include "support.h"

namespace drydock::referee {
namespace {

TEST(Frames, FollowAGameFromItsOwnStart) {
  const std::string start = "1r2k3/P7/8/8/8/8/8/4K3 w - - 0 1";
  const std::vector<Frame> expected{
      {start, {}, {}, false, -400},
      {"1Q2k3/8/8/8/8/8/8/4K3 b - - 0 1", "a7b8q", "axb8=Q+", true, 900}};
  EXPECT_EQ(frames_of(GameKind::Chess, start, split("a7b8q")).value(), expected);
}

TEST(Frames, CountPiecesInHand) {
  EXPECT_EQ(frames_of(GameKind::Shogi, "4k4/9/9/9/9/9/9/9/4K3+P b R2g 1", {})->front().material,
            700 + 1000 - 2 * 600);
}

TEST(Frames, NameWhatCannotBePlayed) {
  EXPECT_EQ(frames_of(GameKind::Chess, {}, split("e2e4 e2e4")).error().message,
            "Ply 2, \"e2e4\", cannot be played");
  EXPECT_EQ(frames_of(GameKind::Shogi, "nonsense", {}).error().code, "bad_position");
}

}  // namespace
}  // namespace drydock::referee
