// What an engine's worker does with its core: meter the module, and be its WASI and its clock.

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "bridge.h"
#include "drydock/contract/prices.h"
#include "drydock/runtime/stops.h"
#include "drydock/runtime/wasi.h"
#include "messages.h"
#include "meter/meter.h"

// The engine's memory is not the core's.
DRYDOCK_IMPORT(memory_size) std::size_t host_memory_size();
DRYDOCK_IMPORT(read_memory) void host_read_memory(std::uint32_t from, char* to, std::size_t size);
DRYDOCK_IMPORT(write_memory)
void host_write_memory(std::uint32_t to, const char* from, std::size_t size);
// Does not return when the device has no more to give.
DRYDOCK_IMPORT(add_pages) void host_add_pages(std::uint32_t pages);
// Sends the report that was given, if any, and queues the next request.
DRYDOCK_IMPORT(next_turn) void host_next_turn();

namespace drydock::browser {
namespace {

class Berth final : public Host {
 public:
  std::uint64_t memory_size() const override { return host_memory_size(); }

  void read_memory(std::uint32_t address, std::span<char> bytes) const override {
    host_read_memory(address, bytes.data(), bytes.size());
  }

  void write_memory(std::uint32_t address, std::string_view bytes) override {
    host_write_memory(address, bytes.data(), bytes.size());
  }

  TurnRequest next_turn(const Turn& finished) override {
    give(pack(Report{finished, call_stack}));
    return wait_for_turn();
  }

  // No request follows: the worker is ended while it waits.
  void stop(const Turn& last) override { next_turn(last); }

  static TurnRequest wait_for_turn() {
    host_next_turn();
    return unpack<TurnRequest>(take());
  }

  Setup setup;
  Submission submission;
  Module module;
  std::int64_t fuel = 0;
  std::optional<Wasi> wasi;
  bool is_in_wasi = false;
  CallStack call_stack;
};

// The metered module's imports have no other way to it.
Berth berth;

}  // namespace

// Takes a Setup and a submission. Gives the metered module, or returns false and gives why not.
DRYDOCK_EXPORT(meter_engine) bool meter_engine() {
  berth.setup = unpack<Setup>(take());
  berth.submission = Submission::take();
  auto module = berth.submission.admit();
  give(module ? meter(*module, berth.setup.tracing == Tracing::Calls) : module.error().message);
  if (module) berth.module = std::move(*module);
  return module.has_value();
}

// After a trap, with the metered module's `fault`. Returns only when the trap was the core's own.
DRYDOCK_EXPORT(stop_engine) void stop_engine(std::int32_t fault) {
  if (berth.is_in_wasi) return;
  if (fault == kUnmarkedFault) berth.wasi->stop(TurnEnd::Crash, kBadAccessCause);
  berth.wasi->stop(fault == kDrydockLate ? TurnEnd::Timeout : TurnEnd::Crash,
                   *describe_stop(static_cast<DrydockStop>(fault)));
}

// Once the metered module has its memory. Waits for the turn of start-up, and returns its fuel.
DRYDOCK_EXPORT(start_engine) std::int64_t start_engine() {
  berth.wasi.emplace(berth, berth.fuel, berth.module.code_bytes, std::move(berth.submission.files),
                     berth.setup.random_state);
  if (berth.setup.tracing == Tracing::Wasi) berth.wasi->start_tracing();
  berth.wasi->begin_turn(Berth::wait_for_turn());
  if (!berth.module.segments_fit) stop_engine(kDrydockSegmentOverrun);
  for (const auto& [address, bytes] : berth.module.data) berth.write_memory(address, bytes);
  return berth.fuel;
}

// The engine has returned from _start.
DRYDOCK_EXPORT(finish_engine) void finish_engine(std::int64_t fuel) {
  berth.fuel = fuel;
  berth.wasi->finish();
}

// The rest are the metered module's imports.

DRYDOCK_EXPORT(call_wasi)
std::uint32_t call_wasi(std::int64_t fuel, std::uint32_t function, std::uint64_t a, std::uint64_t b,
                        std::uint64_t c, std::uint64_t d, std::uint64_t e, std::uint64_t f,
                        std::uint64_t g, std::uint64_t h, std::uint64_t i) {
  berth.fuel = fuel;
  const std::array<std::uint64_t, kMaxWasiArguments> arguments{a, b, c, d, e, f, g, h, i};
  berth.is_in_wasi = true;
  const std::uint32_t result = berth.wasi->call(function, arguments.data());
  berth.is_in_wasi = false;
  return result;
}

// In the place of memory.grow, which could not tell the contract's limit from the device's.
DRYDOCK_EXPORT(grow_memory) std::int32_t grow_memory(std::uint32_t pages, std::int64_t fuel) {
  berth.fuel = fuel;
  const std::uint64_t before = berth.memory_size() / kPageBytes;
  if (before + pages > berth.module.maximum_pages) {
    berth.wasi->note_refused_memory(before + pages);
    return -1;
  }
  if (pages != 0) host_add_pages(pages);
  berth.fuel -= std::int64_t{kGrownPagePrice} * pages;
  return static_cast<std::int32_t>(before);
}

DRYDOCK_EXPORT(fuel_left) std::int64_t fuel_left() { return berth.fuel; }

DRYDOCK_EXPORT(enter) void enter(std::uint32_t function) {
  berth.call_stack.functions.push_back(function);
}

DRYDOCK_EXPORT(leave) void leave() { berth.call_stack.functions.pop_back(); }

DRYDOCK_EXPORT(move_stack) std::int32_t move_stack(std::int32_t pointer) {
  berth.call_stack.lowest_pointer = std::min(berth.call_stack.lowest_pointer, pointer);
  return pointer;
}

}  // namespace drydock::browser
