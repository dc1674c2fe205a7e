// Turns, dispatch, and the calls that need no descriptor.

#include "drydock/runtime/wasi.h"

#include <array>
#include <format>
#include <utility>

#include "drydock/contract/preview1.h"
#include "drydock/contract/prices.h"

namespace drydock {
namespace {

template <typename... Parameters>
Errno unpack(Errno (Wasi::*function)(Parameters...), Wasi& wasi, const std::uint64_t* arguments) {
  return [&]<std::size_t... kIndex>(std::index_sequence<kIndex...>) {
    return (wasi.*function)(static_cast<Parameters>(arguments[kIndex])...);
  }(std::index_sequence_for<Parameters...>());
}

template <auto kFunction>
Errno handle(Wasi& wasi, const std::uint64_t* arguments) {
  return unpack(kFunction, wasi, arguments);
}

Errno succeed(Wasi&, const std::uint64_t*) { return Errno::Success; }

std::uint64_t split_mix(std::uint64_t& state) {
  std::uint64_t mixed = state += 0x9e37'79b9'7f4a'7c15;
  mixed = (mixed ^ mixed >> 30) * 0xbf58'476d'1ce4'e5b9;
  mixed = (mixed ^ mixed >> 27) * 0x94d0'49bb'1331'11eb;
  return mixed ^ mixed >> 31;
}

constexpr auto kProgramName = std::to_array("engine");

}  // namespace

Wasi::Wasi(Host& host, std::int64_t& fuel, std::uint64_t code_bytes, std::vector<DataFile> files,
           std::uint64_t random_state)
    : host_(host),
      meter_(fuel),
      files_(std::move(files)),
      fixed_bytes_(code_bytes + files_.total_bytes()),
      random_state_(random_state) {}

void Wasi::begin_turn(const TurnRequest& request) {
  meter_.begin_turn(DockingWeight(host_.memory_size() + fixed_bytes_), request.limit);
  turn_ = {};
  turn_.memory_bytes = meter_.memory_bytes();
  input_ = request.input.empty() ? "" : request.input + '\n';
  input_read_ = 0;
}

Wasi::Handler Wasi::handler_of(U32 function) {
  static constexpr auto kHandlers = [] {
    std::array<Handler, kPreview1.size()> handlers{};
    for (const auto& [name, handler] : std::to_array<std::pair<std::string_view, Handler>>({
             {"args_get", handle<&Wasi::args_get>},
             {"args_sizes_get", handle<&Wasi::args_sizes_get>},
             {"clock_res_get", handle<&Wasi::clock_res_get>},
             {"clock_time_get", handle<&Wasi::clock_time_get>},
             {"environ_get", succeed},
             {"environ_sizes_get", handle<&Wasi::environ_sizes_get>},
             {"fd_close", handle<&Wasi::fd_close>},
             {"fd_fdstat_get", handle<&Wasi::fd_fdstat_get>},
             {"fd_filestat_get", handle<&Wasi::fd_filestat_get>},
             {"fd_pread", handle<&Wasi::fd_pread>},
             {"fd_prestat_dir_name", handle<&Wasi::fd_prestat_dir_name>},
             {"fd_prestat_get", handle<&Wasi::fd_prestat_get>},
             {"fd_read", handle<&Wasi::fd_read>},
             {"fd_seek", handle<&Wasi::fd_seek>},
             {"fd_tell", handle<&Wasi::fd_tell>},
             {"fd_write", handle<&Wasi::fd_write>},
             {"path_filestat_get", handle<&Wasi::path_filestat_get>},
             {"path_open", handle<&Wasi::path_open>},
             {"poll_oneoff", handle<&Wasi::poll_oneoff>},
             {"proc_exit", handle<&Wasi::proc_exit>},
             {"random_get", handle<&Wasi::random_get>},
             {"sched_yield", succeed},
         }))
      handlers[*preview1_index(name)] = handler;
    return handlers;
  }();
  return kHandlers.at(function);
}

bool Wasi::supports(std::uint32_t function) { return handler_of(function) != nullptr; }

std::uint32_t Wasi::call(std::uint32_t function, const std::uint64_t* arguments) {
  const Handler handler = handler_of(function);
  function_ = kPreview1[function].name;
  if (is_tracing_) trace_call(function, arguments);
  charge(kWasiCallPrice);
  if (handler == nullptr) turn_.notes.unsupported |= U64{1} << function;
  const Errno result = handler != nullptr ? handler(*this, arguments) : Errno::NotImplemented;
  if (is_tracing_) trace_result(result);
  return std::to_underlying(result);
}

void Wasi::finish() {
  charge(0);
  stop(TurnEnd::Exit, "returned from _start");
}

void Wasi::stop(TurnEnd end, std::string cause) {
  turn_.end = end;
  turn_.cause = std::move(cause);
  turn_.notes.final_memory = host_.memory_size();
  host_.stop(turn_);
  __builtin_trap();
}

void Wasi::charge(U64 instructions) {
  meter_.spend(instructions);
  if (meter_.is_late()) stop(TurnEnd::Timeout);
}

void Wasi::block() {
  turn_.instructions = meter_.instructions();
  turn_.charged = meter_.charged();
  turn_.notes.final_memory = host_.memory_size();
  begin_turn(host_.next_turn(turn_));
}

void Wasi::require_range(U64 address, U64 size) {
  if (address + size > host_.memory_size())
    stop(TurnEnd::Crash, std::format("gave {} a pointer outside its memory", function_));
}

void Wasi::append_from_memory(std::string& text, Buffer buffer) {
  text.resize(text.size() + buffer.size);
  host_.read_memory(buffer.address, std::span(text).last(buffer.size));
}

Errno Wasi::args_get(U32 list, U32 text) {
  store(list, text);
  store(text, kProgramName);
  return Errno::Success;
}

Errno Wasi::args_sizes_get(U32 count, U32 size) {
  store<U32>(count, 1);
  store<U32>(size, kProgramName.size());
  return Errno::Success;
}

Errno Wasi::environ_sizes_get(U32 count, U32 size) {
  store<U32>(count, 0);
  store<U32>(size, 0);
  return Errno::Success;
}

Errno Wasi::clock_res_get(U32 clock, U32 result) {
  if (clock >= kClocks) return Errno::Invalid;
  store<U64>(result, 1);
  return Errno::Success;
}

Errno Wasi::clock_time_get(U32 clock, U64 /*precision*/, U32 result) {
  if (clock >= kClocks) return Errno::Invalid;
  TurnNotes& notes = turn_.notes;
  notes.last_clock = meter_.charged();
  if (notes.first_clock == 0) notes.first_clock = notes.last_clock;
  store<U64>(result, meter_.nanoseconds() + (clock == 0 ? kEpoch : 0));
  return Errno::Success;
}

Errno Wasi::random_get(U32 address, U32 size) {
  require_range(address, size);
  charge(kRandomBytePrice * size);
  for (U32 done = 0; done < size; done += sizeof(U64)) {
    const U64 word = split_mix(random_state_);
    host_.write_memory(address + done, {reinterpret_cast<const char*>(&word),
                                        std::min<std::size_t>(sizeof word, size - done)});
  }
  return Errno::Success;
}

Errno Wasi::proc_exit(U32 status) {
  stop(TurnEnd::Exit, std::format("exited with status {}", status));
}

}  // namespace drydock
