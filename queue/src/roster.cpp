#include "roster.h"

#include <spdlog/spdlog.h>

#include "subjects.h"
#include "wire.h"

namespace drydock::queue {
namespace {

// Whatever is claimed on the broker, a sender's memory and its games under way stay bounded.
constexpr std::size_t kMostMembers = 4096;
constexpr std::size_t kMostGamesAtOnce = 4096;

}  // namespace

void Roster::hear(const Message& message) {
  const std::string name = worker_in(message.subject);
  const auto presence = decode_presence(message.data);
  if (!presence || !is_worker_name(name)) return;
  const std::scoped_lock lock(mutex_);
  if (presence->width == 0) {
    if (members_.erase(name) > 0) spdlog::info("The worker {} has left", name);
    return;
  }
  const std::string version = Subjects().version();
  const bool fits = presence->version == version;
  if (!members_.contains(name)) {
    if (members_.size() == kMostMembers) return;
    if (fits)
      spdlog::info("The worker {} has joined, for {} at once", name, presence->width);
    else
      spdlog::warn("The worker {} gets no job: its rules and messages are of version {}, not {}",
                   name, presence->version, version);
  }
  members_[name] = {fits ? presence->width : 0, Clock::now() + presence->lease};
}

void Roster::expire() {
  const std::scoped_lock lock(mutex_);
  std::erase_if(members_, [now = Clock::now()](const auto& member) {
    const bool is_silent = member.second.expires_at < now;
    if (is_silent) spdlog::warn("The worker {} has gone silent", member.first);
    return is_silent;
  });
}

std::map<std::string, std::size_t> Roster::widths() const {
  const std::scoped_lock lock(mutex_);
  std::map<std::string, std::size_t> all;
  for (const auto& [name, member] : members_)
    if (member.width > 0) all.emplace(name, member.width);
  return all;
}

std::size_t Roster::width() const {
  const std::scoped_lock lock(mutex_);
  std::size_t sum = 0;
  for (const auto& [name, member] : members_) sum += member.width;
  return std::min(sum, kMostGamesAtOnce);
}

}  // namespace drydock::queue
