// An engine in a worker of its own, as the referee sees it.
#pragma once

#include <cstdint>

#include "drydock/contract/player.h"
#include "messages.h"

namespace drydock::browser {

class WorkerPlayer final : public Player {
 public:
  // `engine` counts through those that the host was given. The worker starts at once, so that two
  // can load together.
  WorkerPlayer(int engine, std::uint64_t random_state, Tracing tracing = Tracing::None);
  WorkerPlayer(const WorkerPlayer&) = delete;
  WorkerPlayer& operator=(const WorkerPlayer&) = delete;
  ~WorkerPlayer() override;

  Result<Turn> take_turn(std::string_view input, Milliseconds limit) override;

  // As its last turn ended, with Tracing::Calls.
  const CallStack& call_stack() const { return call_stack_; }

 private:
  int worker_;
  CallStack call_stack_;
};

}  // namespace drydock::browser
