// The arena's database. Any number of threads and processes may use it.
#pragma once

#include <atomic>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <vector>

#include "store/sql.h"

namespace drydock::server {

class Store {
 public:
  static constexpr const char* kFile = "arena.db";

  // Makes the database in `folder`, or brings it up to date.
  static Result<std::unique_ptr<Store>> open(const Path& folder);

  // Each is one transaction, which only an exception undoes. Writes take turns, and are on the disk
  // when they return.
  void read(const std::function<void(Sql&)>& work);
  void write(const std::function<void(Sql&)>& work);
  // Leaves the generation as it is, for a change that no public reply shows.
  void write_quietly(const std::function<void(Sql&)>& work);

  // Grows with each change that this process makes, or has noticed.
  std::uint64_t generation() const { return generation_; }
  void note_change() { ++generation_; }
  // Whether another process has written since the last call.
  bool notice_outside_change();

  // Until then, the write-ahead log still has what was deleted.
  void empty_log();
  void copy_to(const Path& file) const;

 private:
  explicit Store(const Path& file) : file_(file), writer_(file) {}

  Path file_;
  std::mutex writing_;
  Sql writer_;
  std::int64_t outside_version_ = 0;
  std::atomic<std::uint64_t> generation_ = 0;

  std::mutex lending_;
  std::condition_variable has_reader_;
  std::vector<std::unique_ptr<Sql>> idle_readers_;
};

}  // namespace drydock::server
