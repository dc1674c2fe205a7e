// drydock-sandbox: the process that one engine lives in. It loads the engine, gives up its system
// calls, and only then runs it. It ends when the engine does, or when its channel closes.

#include <ucontext.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <optional>
#include <utility>

#include "drydock/runtime/stops.h"
#include "drydock/runtime/wasi.h"
#include "drydock/system/bytes.h"
#include "drydock/system/file.h"
#include "drydock/system/large_stack.h"
#include "messages.h"
#include "sandbox/linear_memory.h"
#include "sandbox/loader.h"
#include "sandbox/lock_down.h"
#include "sandbox/profiler.h"

namespace drydock {
namespace {

// 16 KiB a call are for arguments, and for the WASI below the last one.
constexpr std::size_t kStackBytes =
    std::size_t{kMaxCallDepth} * kDrydockFrameBytesPerWeight + kDrydockSpareStackBytes +
    kMaxCallDepth / kFrameWeight * (kDrydockMaxHotFrameBytes + 16 * kKiB);

void receive(std::span<char> bytes) {
  while (!bytes.empty()) {
    const ssize_t count = read(kRequests, bytes.data(), bytes.size());
    if (count <= 0) _exit(0);
    bytes = bytes.subspan(count);
  }
}

template <typename Header>
Header receive() {
  Header header{};
  receive({reinterpret_cast<char*>(&header), sizeof header});
  return header;
}

std::string receive_string(std::size_t size) {
  std::string text;
  text.resize_and_overwrite(size, [size](char* bytes, std::size_t) {
    receive({bytes, size});
    return size;
  });
  return text;
}

void send(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(kReports, bytes.data(), bytes.size());
    if (count <= 0) _exit(0);
    bytes.remove_prefix(count);
  }
}

template <typename T>
void send_list(std::span<T> values) {
  send(bytes_of(std::uint64_t{values.size()}) + bytes_of(values));
}

TurnRequest request_of(const TurnHeader& header) {
  return {receive_string(header.input_size), Milliseconds(header.limit_ms)};
}

void report(std::uint64_t end, const Turn& turn) {
  const std::string_view cause = std::string_view(turn.cause).substr(0, kMaxCauseBytes);
  send(bytes_of(ReportHeader{end, turn.instructions, turn.memory_bytes, turn.output.size(),
                             turn.errors.size(), cause.size(), turn.calls.size(), turn.notes})
           .append(turn.output)
           .append(turn.errors)
           .append(cause)
           .append(bytes_of(std::span(turn.calls))));
}

// A failure of ours, which the engine is not blamed for.
[[noreturn]] void give_up(std::string reason) {
  Turn turn;
  turn.cause = std::move(reason);
  report(kSandboxFailed, turn);
  _exit(1);
}

template <typename T>
T or_give_up(Result<T> result) {
  if (!result) give_up(result.error().message);
  return *std::move(result);
}

class Sandbox final : public Host {
 public:
  std::uint64_t memory_size() const override { return memory.size(); }

  void read_memory(std::uint32_t address, std::span<char> bytes) const override {
    std::copy_n(LinearMemory::at(address), bytes.size(), bytes.data());
  }

  void write_memory(std::uint32_t address, std::string_view bytes) override {
    std::ranges::copy(bytes, LinearMemory::at(address));
  }

  TurnRequest next_turn(const Turn& finished) override {
    report(std::to_underlying(finished.end), finished);
    if (finished.end == TurnEnd::Waiting) profiler.catch_up(earlier_ += finished.instructions);
    while (true) {
      const auto header = receive<TurnHeader>();
      if (header.limit_ms == kSendCounters)
        send_list(std::span(loaded.engine->counters, loaded.engine->counter_count));
      else if (header.limit_ms == kSendProfile)
        send_profile(profiler.take());
      else
        return request_of(header);
    }
  }

  void stop(const Turn& last) override {
    // No turn follows, but a request for the counters or the profile may.
    next_turn(last);
    _exit(0);
  }

  // In all its turns.
  std::uint64_t instructions_at(std::int64_t fuel) const {
    return earlier_ + wasi->meter().instructions_at(fuel);
  }

  LinearMemory memory;
  LoadedEngine loaded{};
  std::optional<Wasi> wasi;
  Profiler profiler;

 private:
  static void send_profile(const CallProfile& profile) {
    send_list(std::span(profile.functions));
    send_list(std::span(profile.paths));
    send_list(std::span(profile.stack));
    send_list(std::span(&profile.lowest_stack_pointer, 1));
  }

  std::uint64_t earlier_ = 0;
};

// Signal handlers and the engine's callbacks have no other way to it.
Sandbox sandbox;  // NOLINT(bugprone-throwing-static-initialization)

std::string cause_of(DrydockStop reason) {
  if (auto cause = describe_stop(reason)) return *std::move(cause);
  give_up("The engine's code gave an unknown reason to stop");
}

constexpr DrydockHost kHost{
    .call_wasi =
        [](std::uint32_t function, const std::uint64_t* arguments) {
          return sandbox.wasi->call(function, arguments);
        },
    .resize_memory = [](std::uint32_t pages) { or_give_up(sandbox.memory.resize(pages)); },
    .note_refused_memory = [](std::uint64_t pages) { sandbox.wasi->note_refused_memory(pages); },
    .stop =
        [](DrydockStop reason) {
          sandbox.wasi->stop(reason == kDrydockLate ? TurnEnd::Timeout : TurnEnd::Crash,
                             cause_of(reason));
        },
    .move_bytes = std::memmove,
    .fill_bytes = std::memset,
    .trace_enter =
        [](std::uint32_t function, std::int64_t fuel) {
          sandbox.profiler.enter(function, sandbox.instructions_at(fuel));
        },
    .trace_leave =
        [](std::int64_t fuel) {
          sandbox.profiler.leave(sandbox.instructions_at(fuel));
          return fuel;
        },
    .trace_heavy = [](std::uint32_t price) { sandbox.profiler.count_heavy(price); },
    .trace_stack =
        [](std::int32_t pointer) {
          sandbox.profiler.move_stack(pointer);
          return pointer;
        },
};

// Only a fault of the engine's own code, on its guard pages, is the engine's. That code holds no
// lock and is not inside malloc, so it is safe to allocate here.
void on_fault(int, siginfo_t* fault, void* context) {
  const auto address = reinterpret_cast<std::uint64_t>(fault->si_addr);
  const std::uint64_t instruction = static_cast<ucontext_t*>(context)->uc_mcontext.gregs[REG_RIP] -
                                    reinterpret_cast<std::uint64_t>(sandbox.loaded.image.data());
  if ((fault->si_code != SEGV_ACCERR && fault->si_code != SEGV_MAPERR) ||
      instruction >= sandbox.loaded.image.size() || address >= LinearMemory::kReservedEnd)
    _exit(128 + SIGSEGV);
  sandbox.wasi->stop(TurnEnd::Crash, kBadAccessCause);
}

Result<> catch_faults() {
  static std::array<char, 256 * kKiB> handler_stack;
  const stack_t stack{
      .ss_sp = handler_stack.data(), .ss_flags = 0, .ss_size = handler_stack.size()};
  struct sigaction action{};
  action.sa_sigaction = on_fault;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  if (sigaltstack(&stack, nullptr) != 0 || sigaction(SIGSEGV, &action, nullptr) != 0)
    return system_failure("catch faults");
  return {};
}

void set_up() {
  const auto setup = receive<SetupHeader>();
  Result<LoadedEngine> loaded = load_engine(receive_string(setup.object_size));
  std::vector<DataFile> files(setup.file_count);
  for (DataFile& file : files) {
    const auto header = receive<FileHeader>();
    file.path = receive_string(header.path_size);
    file.bytes = receive_string(header.size);
  }
  const TurnRequest start_up = request_of(receive<TurnHeader>());

  // Only now may a failure be reported: the parent has finished writing.
  sandbox.loaded = or_give_up(std::move(loaded));
  or_give_up(LinearMemory::reserve());
  or_give_up(catch_faults());
  or_give_up(lock_down());

  const DrydockEngine& engine = *sandbox.loaded.engine;
  or_give_up(sandbox.memory.resize(engine.initial_pages));
  sandbox.wasi.emplace(sandbox, *engine.fuel, engine.code_bytes, std::move(files),
                       setup.random_state);
  if (setup.traces_wasi != 0) sandbox.wasi->start_tracing();
  sandbox.wasi->begin_turn(start_up);
}

void live() {
  set_up();
  sandbox.loaded.engine->run(&kHost);
  sandbox.wasi->finish();
}

}  // namespace
}  // namespace drydock

int main() {  // NOLINT(bugprone-exception-escape): dying is how it reports a lack of memory.
  drydock::or_give_up(drydock::run_on_large_stack(drydock::kStackBytes, drydock::live));
}
