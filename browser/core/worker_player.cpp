#include "worker_player.h"

#include <utility>

#include "bridge.h"

DRYDOCK_IMPORT(start_worker) int host_start_worker(int engine);
// Sends the message that was given, and waits. Queues the answer, or returns false and queues the
// code, message and hint of the device's failure.
DRYDOCK_IMPORT(ask_worker) bool host_ask_worker(int worker);
DRYDOCK_IMPORT(end_worker) void host_end_worker(int worker);

namespace drydock::browser {
namespace {

int start_worker(int engine, Setup setup) {
  give(pack(setup));
  return host_start_worker(engine);
}

}  // namespace

WorkerPlayer::WorkerPlayer(int engine, std::uint64_t random_state, Tracing tracing)
    : worker_(start_worker(engine, {random_state, tracing})) {}

WorkerPlayer::~WorkerPlayer() { host_end_worker(worker_); }

Result<Turn> WorkerPlayer::take_turn(std::string_view input, Milliseconds limit) {
  give(pack(TurnRequest{std::string(input), limit}));
  if (!host_ask_worker(worker_)) return std::unexpected(Error{take(), take(), take()});
  auto report = unpack<Report>(take());
  call_stack_ = std::move(report.call_stack);
  return std::move(report.turn);
}

}  // namespace drydock::browser
