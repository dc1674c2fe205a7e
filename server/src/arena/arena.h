// What every rule of the arena works on: one data folder, its limits and a clock.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <type_traits>

#include "drydock/server/config.h"
#include "drydock/worker/blobs.h"
#include "refusal.h"
#include "store/disk.h"
#include "store/rows.h"
#include "store/store.h"

namespace drydock::server {

// One transaction, at one moment.
struct Moment {
  Sql& sql;
  const Config& config;
  Time now;

  Time today() const { return start_of_day(now); }
  Duration until_tomorrow() const { return today() + kDay - now; }
};

class Arena {
 public:
  static constexpr const char* kBlobsFolder = "blobs";

  // `folder` must exist.
  static Result<Arena> open(const Path& folder, Config config, TimeSource now);

  template <typename Work>
  using ValueOf = std::invoke_result_t<Work, const Moment&>;
  template <typename Work>
  ValueOf<Work> read(const Work& work) const {
    return within(&Store::read, work);
  }
  template <typename Work>
  ValueOf<Work> write(const Work& work) const {
    return within(&Store::write, work);
  }
  template <typename Work>
  ValueOf<Work> write_quietly(const Work& work) const {
    return within(&Store::write_quietly, work);
  }

  // Whether the disk has more than its reserve, which is for finishing what has begun.
  bool has_room() const;

  Path folder;
  Config config;
  TimeSource now;
  std::unique_ptr<Store> store;
  // Stored and swept only within a write, so that the two never cross.
  worker::Blobs blobs;
  // Signs challenges, and hides addresses.
  std::string secret;

 private:
  template <typename Work>
  ValueOf<Work> within(auto transaction, const Work& work) const {
    if constexpr (std::is_void_v<ValueOf<Work>>) {
      ((*store).*transaction)([&](Sql& sql) { work(Moment{sql, config, now()}); });
    } else {
      std::optional<ValueOf<Work>> value;
      within(transaction, [&](const Moment& at) { value.emplace(work(at)); });
      return std::move(*value);
    }
  }
};

// The arena's own failures end a request, and undo its transaction.
template <typename T>
T or_throw(Result<T> result) {
  if (!result) throw Setback(result.error());
  if constexpr (!std::is_void_v<T>) return *std::move(result);
}

Answer<Entry> find_engine(Sql& sql, std::string_view name);

}  // namespace drydock::server
