#include "drydock/aotc/cache.h"

#include <thread>

#include "scratch.h"

namespace drydock {
namespace {

using namespace std::chrono_literals;
namespace fs = std::filesystem;

class CacheTest : public ScratchTest {
 protected:
  void store(const std::string& key, std::string_view bytes) {
    ASSERT_TRUE(cache.store(key, bytes, cache.claim(key, {}).value()));
  }

  Cache cache = Cache::open(scratch, 250 * kKiB).value();
};

TEST_F(CacheTest, AnEntryIsGoodOnlyUnderItsOwnKey) {
  store("aa", "object");
  fs::copy_file(scratch / "builds/aa", scratch / "builds/bb");
  EXPECT_EQ(cache.find("aa"), "object");
  EXPECT_EQ(cache.find("bb"), std::nullopt);
}

TEST_F(CacheTest, TheLeastRecentlyUsedEntriesGoFirst) {
  for (const char* key : {"aa", "bb", "cc"}) {
    store(key, std::string(100 * kKiB, 'x'));
    fs::last_write_time(scratch / "builds" / key,
                        fs::file_time_type::clock::now() - ('z' - *key) * 1h);
  }
  ASSERT_TRUE(cache.find("aa"));
  cache.tidy();
  EXPECT_TRUE(cache.find("aa"));
  EXPECT_FALSE(cache.find("bb"));
  EXPECT_TRUE(cache.find("cc"));
}

TEST_F(CacheTest, TidyingSparesAFolderInUseAndTheUsersOwnFiles) {
  const auto held = cache.claim("aa", {});
  fs::create_directories(scratch / "work/bb/left");
  ASSERT_TRUE(write_file(scratch / "notes", std::string(kMiB, 'x')));
  cache.tidy();
  EXPECT_TRUE(exists(held->path()));
  EXPECT_FALSE(exists(scratch / "work/bb"));
  EXPECT_TRUE(exists(scratch / "notes"));
}

TEST_F(CacheTest, AKeyHasOneHolderAtATime) {
  std::atomic<int> holders = 0;
  const auto take_turns = [&] {
    for (int i = 0; i < 20; ++i) {
      const auto folder = cache.claim("aa", {});
      ASSERT_TRUE(folder) << folder.error().message;
      EXPECT_EQ(++holders, 1);
      EXPECT_TRUE(fs::is_empty(folder->path()));
      EXPECT_TRUE(write_file(folder->path() / "draft", ""));
      cache.tidy();
      --holders;
    }
  };
  const std::array threads{std::jthread(take_turns), std::jthread(take_turns),
                           std::jthread(take_turns)};
}

TEST_F(CacheTest, AFolderThatOthersCanWriteToIsRefused) {
  for (const Path& folder : {scratch, scratch / "builds"}) {
    permissions(folder, fs::perms::all);
    EXPECT_EQ(Cache::open(scratch).error().code, "cache_not_private");
    permissions(folder, fs::perms::owner_all);
    EXPECT_TRUE(Cache::open(scratch));
  }
}

}  // namespace
}  // namespace drydock
