// The virtual WASI of one engine. It makes no system call, and reaches all else through its Host.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "drydock/contract/player.h"
#include "drydock/runtime/file_system.h"
#include "drydock/runtime/meter.h"

namespace drydock {

struct TurnRequest {
  // As for Player::take_turn.
  std::string input;
  Milliseconds limit;
};

class Host {
 public:
  virtual ~Host() = default;

  virtual std::uint64_t memory_size() const = 0;
  // The WASI has checked the range.
  virtual void read_memory(std::uint32_t address, std::span<char> bytes) const = 0;
  virtual void write_memory(std::uint32_t address, std::string_view bytes) = 0;

  // Hands over a finished turn, and waits for the next.
  virtual TurnRequest next_turn(const Turn& finished) = 0;
  // Hands over the turn that ended the engine. Does not return.
  virtual void stop(const Turn& last) = 0;
};

class Wasi {
 public:
  Wasi(Host& host, std::int64_t& fuel, std::uint64_t code_bytes, std::vector<DataFile> files,
       std::uint64_t random_state);

  // For start-up; later turns begin inside the call that waits for them.
  void begin_turn(const TurnRequest& request);
  // `function` is an index into kPreview1. Returns its errno.
  std::uint32_t call(std::uint32_t function, const std::uint64_t* arguments);
  // The engine's code has returned from _start.
  [[noreturn]] void finish();
  [[noreturn]] void stop(TurnEnd end, std::string cause = "");

  // Whether a function of kPreview1 does more than return ENOSYS.
  static bool supports(std::uint32_t function);
  // Gives every turn from now on its `calls`.
  void start_tracing() { is_tracing_ = true; }
  // For a memory.grow that failed: the size that it asked for.
  void note_refused_memory(std::uint64_t pages) { turn_.notes.refused_memory = pages * kPageBytes; }
  const Meter& meter() const { return meter_; }

 private:
  using U32 = std::uint32_t;
  using U64 = std::uint64_t;

  struct Buffer {
    U32 address;
    U32 size;
  };
  struct Subscription;
  using Handler = Errno (*)(Wasi&, const U64*);

  // 2026-01-01T00:00:00Z
  static constexpr U64 kEpoch = 1'767'225'600'000'000'000;
  static constexpr U32 kClocks = 4;

  // wasi.cpp
  static Handler handler_of(U32 function);
  Errno args_get(U32 list, U32 text);
  Errno args_sizes_get(U32 count, U32 size);
  Errno environ_sizes_get(U32 count, U32 size);
  Errno clock_res_get(U32 clock, U32 result);
  Errno clock_time_get(U32 clock, U64 precision, U32 result);
  Errno random_get(U32 address, U32 size);
  Errno proc_exit(U32 status);

  // files.cpp
  Errno fd_close(U32 descriptor);
  Errno fd_fdstat_get(U32 descriptor, U32 result);
  Errno fd_filestat_get(U32 descriptor, U32 result);
  Errno fd_pread(U32 descriptor, U32 iovs, U32 count, U64 offset, U32 result);
  Errno fd_prestat_dir_name(U32 descriptor, U32 address, U32 size);
  Errno fd_prestat_get(U32 descriptor, U32 result);
  Errno fd_read(U32 descriptor, U32 iovs, U32 count, U32 result);
  Errno fd_seek(U32 descriptor, U64 offset, U32 whence, U32 result);
  Errno fd_tell(U32 descriptor, U32 result);
  Errno fd_write(U32 descriptor, U32 iovs, U32 count, U32 result);
  Errno path_filestat_get(U32 folder, U32 flags, U32 path, U32 size, U32 result);
  Errno path_open(U32 folder, U32 lookup, U32 path, U32 size, U32 open_flags, U64 rights,
                  U64 inherited, U32 descriptor_flags, U32 result);
  // Fills `buffers_`, and returns their total size.
  std::expected<U64, Errno> load_buffers(U32 iovs, U32 count);
  U32 scatter(std::string_view bytes);
  U32 read_file(const OpenFile& file, U64 offset);
  void print(U64 size);
  void keep_errors();
  std::string load_path(U32 address, U32 size);
  std::expected<OpenFile, Errno> resolve(U32 folder, std::string_view path);
  void store_status(const OpenFile& file, U32 address);

  // poll.cpp
  Errno poll_oneoff(U32 subscriptions, U32 events, U32 count, U32 result);
  Subscription load_subscription(U64 address);

  // trace.cpp
  void trace_call(U32 function, const U64* arguments);
  void trace_result(Errno result);

  void charge(U64 instructions);
  void block();
  std::string_view pending_input() const { return std::string_view(input_).substr(input_read_); }
  void require_range(U64 address, U64 size);
  void append_from_memory(std::string& text, Buffer buffer);

  template <typename T>
  T load(U64 address) {
    require_range(address, sizeof(T));
    T value;
    host_.read_memory(address, {reinterpret_cast<char*>(&value), sizeof value});
    return value;
  }

  template <typename T>
  void store(U64 address, const T& value) {
    require_range(address, sizeof value);
    host_.write_memory(address, {reinterpret_cast<const char*>(&value), sizeof value});
  }

  Host& host_;
  Meter meter_;
  FileSystem files_;
  // The part of the engine's size that cannot change.
  U64 fixed_bytes_;
  U64 random_state_;
  Turn turn_;
  std::string input_;
  std::size_t input_read_ = 0;
  U64 printed_ = 0;
  std::vector<Buffer> buffers_;
  // The function that is running, for the cause of a crash.
  std::string_view function_;
  bool is_tracing_ = false;
};

}  // namespace drydock
