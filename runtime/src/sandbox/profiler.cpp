#include "sandbox/profiler.h"

#include <algorithm>
#include <utility>

#include "messages.h"

namespace drydock {

void Profiler::enter(std::uint32_t function, std::uint64_t used) {
  catch_up(used);
  if (function >= functions_.size()) functions_.resize(function + 1);
  Function& entered = functions_[function];
  ++entered.counts.calls;
  if (entered.depth++ == 0) {
    entered.entered = used;
    entered.path = path_to(function);
  }
  stack_.push_back(function);
}

void Profiler::leave(std::uint64_t used) {
  catch_up(used);
  Function& left = functions_[stack_.back()];
  if (--left.depth == 0) left.counts.total += used - left.entered;
  stack_.pop_back();
}

void Profiler::count_heavy(std::uint32_t price) { functions_[stack_.back()].counts.heavy += price; }

void Profiler::move_stack(std::int32_t pointer) {
  lowest_stack_pointer_ = std::min(lowest_stack_pointer_, pointer);
}

void Profiler::catch_up(std::uint64_t used) {
  const std::uint64_t spent = used - std::exchange(used_, used);
  if (stack_.empty()) return;
  Function& running = functions_[stack_.back()];
  running.counts.self += spent;
  paths_[running.path].self += spent;
}

std::uint32_t Profiler::path_to(std::uint32_t function) {
  std::uint64_t parent = stack_.empty() ? 0 : functions_[stack_.back()].path;
  // Most calls come the same way as the last.
  const std::uint32_t last = functions_[function].path;
  if (last != 0 && paths_[last].parent == parent) return last;
  if (paths_.size() >= kMaxCallPaths &&
      !path_by_parent_and_function_.contains(parent << 32 | function))
    parent = 0;
  const auto [entry, is_new] =
      path_by_parent_and_function_.try_emplace(parent << 32 | function, paths_.size());
  if (is_new) paths_.push_back({parent, function});
  return entry->second;
}

CallProfile Profiler::take() {
  CallProfile profile{{}, paths_, {stack_.begin(), stack_.end()}, lowest_stack_pointer_};
  for (CallProfile::Path& path : paths_) path.self = 0;
  for (std::size_t index = 0; index < functions_.size(); ++index) {
    Function& function = functions_[index];
    if (function.depth != 0)
      function.counts.total += used_ - std::exchange(function.entered, used_);
    function.counts.index = index;
    if (function.counts.total != 0 || function.counts.calls != 0)
      profile.functions.push_back(std::exchange(function.counts, {}));
  }
  return profile;
}

}  // namespace drydock
