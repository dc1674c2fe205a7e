#include <gtest/gtest.h>

#include "drydock/contract/preview1.h"
#include "drydock/runtime/wasi.h"
#include "drydock/system/bytes.h"

namespace drydock {
namespace {

using namespace std::chrono_literals;
using U32 = std::uint32_t;
using U64 = std::uint64_t;

// Where the tests keep things in the engine's memory.
constexpr U32 kIovs = 0;
constexpr U32 kResult = 256;
constexpr U32 kText = 1024;
constexpr U32 kEvents = 4096;
constexpr U64 kEpoch = 1'767'225'600'000'000'000;

struct Stopped : std::exception {};

class WasiTest : public testing::Test, public Host {
 public:
  U64 memory_size() const override { return memory.size(); }
  void read_memory(U32 address, std::span<char> bytes) const override {
    memory.copy(bytes.data(), bytes.size(), address);
  }
  void write_memory(U32 address, std::string_view bytes) override {
    memory.replace(address, bytes.size(), bytes);
  }
  TurnRequest next_turn(const Turn& finished) override {
    turns.push_back(finished);
    return {"go", 100ms};
  }
  void stop(const Turn& last) override {
    turns.push_back(last);
    throw Stopped();
  }

 protected:
  WasiTest() { wasi.begin_turn({"", 100ms}); }

  Errno call(std::string_view name, std::vector<U64> arguments) {
    const std::int64_t before = fuel;
    const U32 status = wasi.call(preview1_index(name).value(), arguments.data());
    price = before - fuel;
    return static_cast<Errno>(status);
  }

  TurnEnd end_of(std::string_view name, std::vector<U64> arguments) {
    EXPECT_THROW(call(name, std::move(arguments)), Stopped);
    return turns.back().end;
  }

  template <typename T>
  T at(U32 address) const {
    return array_of<T>(memory.substr(address, sizeof(T))).front();
  }

  Errno transfer(std::string_view name, U32 descriptor, U32 size) {
    write_memory(kIovs, bytes_of(std::array{kText, size}));
    return call(name, {descriptor, kIovs, 1, kResult});
  }

  Errno open(std::string_view path, U32 folder = 3, U32 flags = 0, U64 rights = 2) {
    write_memory(kText, path);
    return call("path_open", {folder, 0, kText, path.size(), flags, rights, 0, 0, kResult});
  }

  Errno poll(const std::vector<std::array<U64, 6>>& subscriptions) {
    write_memory(kText, bytes_of(std::span(subscriptions)));
    return call("poll_oneoff", {kText, kEvents, subscriptions.size(), kResult});
  }

  std::string memory = std::string(2 * kPageBytes, '\0');
  std::int64_t fuel = 0;
  std::int64_t price = 0;
  std::vector<Turn> turns;
  Wasi wasi{*this, fuel, 0, {{"net/weights", "0123456789"}, {"book", ""}}, 0};
};

TEST_F(WasiTest, OtherFunctionsCostTheCallAlone) {
  EXPECT_EQ(call("fd_pwrite", {1, ~0U, ~0U, 0, ~0U}), Errno::NotImplemented);
  EXPECT_EQ(price, 512);
}

TEST_F(WasiTest, ClocksShowWhatWasChargedOverAllTurns) {
  fuel -= 4000 - 512;
  call("clock_time_get", {1, 0, kResult});
  EXPECT_EQ(at<U64>(kResult), 100);
  memory.resize(255 * kPageBytes);
  transfer("fd_read", 0, 10);
  fuel -= 272'000 - 512;
  call("clock_time_get", {0, 0, kResult});
  EXPECT_EQ(at<U64>(kResult), kEpoch + (4000 + 576 + 512'000) / 40);
  EXPECT_EQ(call("clock_time_get", {4, 0, kResult}), Errno::Invalid);
}

TEST_F(WasiTest, RandomBytesAreSplitMix64) {
  call("random_get", {kText, 3});
  EXPECT_EQ(at<U32>(kText), 0x1d'cdaf);
  EXPECT_EQ(price, 512 + 3 * 64);
  call("random_get", {kText, 8});
  EXPECT_EQ(at<U64>(kText), 0x6e78'9e6a'a1b9'65f4);
}

TEST_F(WasiTest, AReadEndsTheTurnOnlyWhenItWantsBytesAndNoneWait) {
  transfer("fd_read", 0, 0);
  EXPECT_TRUE(turns.empty());
  transfer("fd_read", 0, 2);
  transfer("fd_read", 0, 2);
  ASSERT_EQ(turns.size(), 1);
  EXPECT_EQ(turns[0].instructions, 2 * 576);
  EXPECT_EQ(memory.substr(kText, 2), "\no");
}

TEST_F(WasiTest, AWriteThatPassesTheLimitPrintsNothing) {
  transfer("fd_write", 1, 65'535);
  EXPECT_EQ(price, 576 + 65'535);
  EXPECT_THROW(transfer("fd_write", 1, 2), Stopped);
  EXPECT_EQ(turns.back().end, TurnEnd::Crash);
  EXPECT_EQ(turns.back().output.size(), 65'535);
}

TEST_F(WasiTest, AGameHasTwoMebibytesOfOutput) {
  for (int turn = 0; turn < 32; ++turn) {
    transfer("fd_write", 1, 65'536);
    transfer("fd_read", 0, 10);
  }
  EXPECT_THROW(transfer("fd_write", 1, 1), Stopped);
}

TEST_F(WasiTest, ALateWritePrintsNothing) {
  fuel = 576 + 4;
  EXPECT_THROW(transfer("fd_write", 1, 5), Stopped);
  EXPECT_EQ(turns.back().end, TurnEnd::Timeout);
  EXPECT_EQ(turns.back().output, "");
}

TEST_F(WasiTest, StandardErrorHasNoLimitAndItsEndIsKept) {
  transfer("fd_write", 2, 100'000);
  write_memory(kText, "last");
  transfer("fd_write", 2, 4);
  transfer("fd_read", 0, 10);
  EXPECT_EQ(turns[0].errors, std::string(4092, '\0') + "last");
}

TEST_F(WasiTest, PathsResolveInsideTheirFolder) {
  for (const auto& [path, expected] : std::to_array<std::pair<std::string_view, Errno>>({
           {"/net//weights", Errno::Success},
           {"net/../book", Errno::Success},
           {".", Errno::Success},
           {"ne", Errno::NotFound},
           {"", Errno::NotFound},
           {"book/", Errno::NotFolder},
           {"net/../..", Errno::NotCapable},
       })) {
    EXPECT_EQ(open(path), expected) << path;
    EXPECT_EQ(price, 512 + 1024 + 64 * path.size());
  }
  open("net");
  const auto net = at<U32>(kResult);
  EXPECT_EQ(open("weights", net), Errno::Success);
  EXPECT_EQ(open("../book", net), Errno::NotCapable);
}

TEST_F(WasiTest, NothingCanBeChanged) {
  EXPECT_EQ(open("new", 3, 1), Errno::ReadOnly);
  EXPECT_EQ(open("book", 3, 0, 64), Errno::ReadOnly);
  open("book");
  EXPECT_EQ(transfer("fd_write", 4, 1), Errno::ReadOnly);
}

TEST_F(WasiTest, SixtyFourFilesOpenAtTheLowestFreeNumbers) {
  for (int i = 0; i < 64; ++i) ASSERT_EQ(open("book"), Errno::Success);
  EXPECT_EQ(open("book"), Errno::TooManyOpen);
  call("fd_close", {1});
  call("fd_close", {9});
  open("book");
  EXPECT_EQ(at<U32>(kResult), 9);
}

TEST_F(WasiTest, FilesChargeForTheBytesThatTheyGive) {
  open("net/weights");
  EXPECT_EQ(call("fd_seek", {4, ~0ULL - 2, 2, kResult}), Errno::Success);
  transfer("fd_read", 4, 100);
  EXPECT_EQ(price, 576 + 3);
  EXPECT_EQ(memory.substr(kText, 3), "789");
  call("fd_pread", {4, kIovs, 1, 1ULL << 32, kResult});
  EXPECT_EQ(at<U32>(kResult), 0);
  EXPECT_EQ(call("fd_seek", {4, ~0ULL >> 1, 1, kResult}), Errno::Invalid);
  EXPECT_EQ(call("fd_tell", {0, kResult}), Errno::NotSeekable);
  call("fd_filestat_get", {4, kResult});
  EXPECT_EQ((at<std::array<U64, 5>>(kResult)), (std::array<U64, 5>{0, 2, 4, 1, 10}));
}

TEST_F(WasiTest, APollWaitsForItsEarliestClock) {
  poll({{11, 0, 1, 900}, {22, 0, 0, 300}, {33, 1, 0}});
  EXPECT_EQ(price, 512 + 3 * 512 + 300 * 40);
  EXPECT_EQ(at<U32>(kResult), 1);
  EXPECT_EQ(at<U64>(kEvents), 22);
  EXPECT_TRUE(turns.empty());
}

TEST_F(WasiTest, APollForInputAloneEndsTheTurn) {
  poll({{33, 1, 0}});
  EXPECT_EQ(turns.size(), 1);
  EXPECT_EQ(at<U64>(kEvents + 16), 3);
}

TEST_F(WasiTest, AnEndlessWaitIsATimeout) {
  EXPECT_THROW(poll({{1, 0, 1, ~0ULL}}), Stopped);
  EXPECT_EQ(turns.back().end, TurnEnd::Timeout);
}

TEST_F(WasiTest, APointerOutOfRangeIsACrash) {
  EXPECT_EQ(call("clock_res_get", {0, memory.size() - 8}), Errno::Success);
  EXPECT_EQ(end_of("clock_res_get", {0, memory.size() - 7}), TurnEnd::Crash);
  EXPECT_EQ(end_of("random_get", {~0U, 2}), TurnEnd::Crash);
}

}  // namespace
}  // namespace drydock
