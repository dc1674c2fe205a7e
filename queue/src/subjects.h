// Every name that Drydock uses on a broker. A sender is one run of an arena or a match.
#pragma once

#include <algorithm>
#include <format>
#include <string>
#include <string_view>

#include "drydock/contract/limits.h"

namespace drydock::queue {

// Raise it with any change to a message or a subject.
inline constexpr int kWireVersion = 1;

// Stands for the sender's own threads where a worker is named.
inline constexpr const char* kLocal = "local";
inline constexpr std::size_t kMaxTokenCharacters = 64;

inline bool is_token_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-' ||
         c == '_';
}

// Safe in a subject, a log and a file's name.
inline bool is_token(std::string_view text) {
  return !text.empty() && text.size() <= kMaxTokenCharacters &&
         std::ranges::all_of(text, is_token_character);
}

inline bool is_worker_name(std::string_view name) { return is_token(name) && name != kLocal; }

// All that a worker sends has its name last, so that the broker's permissions can hold it to it.
inline std::string worker_in(std::string_view subject) {
  return std::string(subject.substr(subject.rfind('.') + 1));
}

// A durable consumer, and the subjects that it is for.
struct Lane {
  std::string consumer;
  std::string filter;
  // Whether the broker forgets it once its reader has gone.
  bool is_private = true;
};

// Each version has a stream and subjects of its own, so that a worker never sees another's job.
// Those who give `*` for a worker listen to all.
class Subjects {
 public:
  using Name = std::string_view;

  explicit Subjects(int rules_version = kRulesVersion)
      : version_(std::format("{}-{}", rules_version, kWireVersion)) {}

  const std::string& version() const { return version_; }

  std::string stream() const { return "drydock-" + version_; }
  std::string all_queued() const { return under("queued.>"); }
  Lane jobs() const { return {"jobs", under("queued.jobs"), false}; }
  Lane jobs_for(Name worker) const {
    return {std::format("worker-{}", worker), under("queued.jobs", worker)};
  }
  std::string result(Name sender, Name worker) const {
    return under("queued.results", sender, worker);
  }
  Lane results_for(Name sender) const {
    return {std::format("sender-{}", sender), result(sender, "*")};
  }

  std::string wanted(Name sender, Name worker) const { return under("wanted", sender, worker); }
  std::string file(Name sender, Name worker) const { return under("files", sender, worker); }
  std::string move(Name sender, Name worker) const { return under("moves", sender, worker); }

  // These two are the same in every version, so that a sender can tell who is left out.
  static std::string roll_call() { return "drydock.roll"; }
  static std::string presence(Name worker) { return std::format("drydock.workers.{}", worker); }

 private:
  std::string under(const auto&... parts) const {
    std::string subject = "drydock." + version_;
    ((subject += '.', subject += parts), ...);
    return subject;
  }

  std::string version_;
};

}  // namespace drydock::queue
