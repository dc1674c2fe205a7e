#include "drydock/runtime/engine_process.h"

#include <sys/socket.h>

#include <array>
#include <format>
#include <utility>

#include "drydock/contract/text.h"
#include "drydock/system/bytes.h"
#include "drydock/system/installation.h"
#include "messages.h"

namespace drydock {
namespace {

constexpr Milliseconds kGuardInterval{100};
// A short turn is awaited in recv alone, which halves its cost to us. Nothing can cancel that.
constexpr timeval kShortWait{.tv_sec = 0, .tv_usec = 20'000};
// Mostly stack that is never touched.
constexpr rlim_t kMaxDataBytes = 1536 * kMiB;

bool connect(Descriptor& near, Descriptor& far) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) return false;
  near = Descriptor(ends[0]);
  far = Descriptor(ends[1]);
  return true;
}

}  // namespace

std::unexpected<Error> input_too_long() {
  return failure("bad_input", std::format("A turn's input is over {}", size_text(kMaxInputBytes)),
                 "Give the engine one command a line.");
}

Result<Turn> EngineProcess::take_turn(std::string_view input, Milliseconds limit) {
  if (is_over_) return sandbox_failure("has already ended");
  if (input.size() > kMaxInputBytes) return input_too_long();
  allowed_cpu_ = options_.guard.allowance_for(limit);
  first_cpu_.reset();
  idle_ = {};

  Result<Turn> turn =
      (child_ ? Result<>() : start())
          .and_then(
              [&] { return send(bytes_of(TurnHeader{limit.count(), input.size()}).append(input)); })
          .and_then([&] { return turns_.read(*this, limit); });
  is_over_ = !turn || turn->end != TurnEnd::Waiting;
  if (!turn) child_.reset();
  return turn;
}

Result<> EngineProcess::ask_for(std::int64_t what) {
  return child_ ? send(bytes_of(TurnHeader{what, 0})) : sandbox_failure("is not running");
}

Result<std::vector<std::uint64_t>> EngineProcess::counters() {
  return ask_for(kSendCounters).and_then([&] { return read_counters(*this); });
}

Result<CallProfile> EngineProcess::take_profile() {
  return ask_for(kSendProfile).and_then([&] { return read_profile(*this); });
}

Result<> EngineProcess::start() {
  {
    // Closed here, so that we notice when the sandbox's ends close.
    Descriptor far_requests;
    Descriptor far_reports;
    if (!connect(requests_, far_requests) || !connect(reports_, far_reports) ||
        setsockopt(reports_.get(), SOL_SOCKET, SO_RCVTIMEO, &kShortWait, sizeof kShortWait) != 0)
      return system_failure("open a channel to the engine");
    auto child = Child::start({.program = helper_program("drydock-sandbox"),
                               .streams = {far_requests.get(), far_reports.get(), -1},
                               .limits = {{RLIMIT_DATA, kMaxDataBytes}}});
    if (!child) return std::unexpected(child.error());
    child_ = std::move(*child);
  }

  Result<> sent = send(bytes_of(SetupHeader{object_.size(), files_.size(), options_.random_state,
                                            options_.traces_wasi ? 1U : 0U}))
                      .and_then([&] { return send(object_); });
  for (const DataFile& file : files_)
    sent = sent.and_then([&] {
                 return send(bytes_of(FileHeader{file.path.size(), file.bytes.size()}) + file.path);
               })
               .and_then([&] { return send(file.bytes); });
  return sent;
}

Result<> EngineProcess::send(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count =
        ::send(requests_.get(), bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (count >= 0)
      bytes.remove_prefix(count);
    else if (errno != EAGAIN)
      return lost();
    else if (auto waited = wait_until(requests_, POLLOUT); !waited)
      return waited;
  }
  return {};
}

Result<std::string_view> EngineProcess::receive(std::size_t size) {
  received_.erase(0, std::exchange(taken_, 0));
  while (received_.size() < size) {
    if (auto wanted = options_.cancellation.check(); !wanted)
      return std::unexpected(wanted.error());
    std::array<char, 16 * kKiB> chunk;
    const ssize_t count = recv(reports_.get(), chunk.data(), chunk.size(), 0);
    if (count < 0 && (errno == EAGAIN || errno == EINTR)) {
      if (auto waited = wait_until(reports_, POLLIN); !waited)
        return std::unexpected(waited.error());
      continue;
    }
    if (count <= 0) return lost();
    received_.append(chunk.data(), count);
  }
  taken_ = size;
  return std::string_view(received_).substr(0, size);
}

Result<> EngineProcess::wait_until(const Descriptor& end, short event) {
  for (pollfd channel{end.get(), event, 0};;) {
    const auto is_ready = options_.cancellation.wait_for({&channel, 1}, kGuardInterval);
    if (!is_ready) return std::unexpected(is_ready.error());
    if (*is_ready) return {};

    const auto cpu = child_->cpu_time();
    if (!first_cpu_) first_cpu_ = cpu;
    if (cpu - *first_cpu_ > allowed_cpu_)
      return failure("cpu_guard",
                     std::format("The engine used over {:g} s of real CPU time for one turn",
                                 std::chrono::duration<double>(allowed_cpu_).count()),
                     "Its instructions are far slower than they are priced, or the machine is.");
    // Counted in intervals, so that time for which we were suspended too is left out.
    if (cpu == std::exchange(last_cpu_, cpu)) idle_ += kGuardInterval;
    if (idle_ > options_.guard.least) return sandbox_failure("stopped answering");
  }
}

std::unexpected<Error> EngineProcess::lost() {
  // The channel closes a moment before the process has ended.
  pollfd ended{child_->descriptor(), POLLIN, 0};
  if (auto waited = options_.cancellation.wait_for({&ended, 1}, kGuardInterval); !waited)
    return std::unexpected(waited.error());
  return sandbox_failure(child_->stop().text());
}

}  // namespace drydock
