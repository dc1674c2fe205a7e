// What a compiled engine and the sandbox that loads it know of each other. Engines are C.
#ifndef DRYDOCK_RUNTIME_ABI_H
#define DRYDOCK_RUNTIME_ABI_H

// NOLINTBEGIN(modernize-*)
#include <stddef.h>
#include <stdint.h>

// Linear memory is always here, so the address is part of each instruction and takes no register.
// Everything that a 32-bit address and a 32-bit offset can reach from it is reserved.
enum { kDrydockMemoryBase = 0x200000 };

// The contract bounds the weight of frames, but not their native size, so builds must. The
// sandbox's stack has room for the worst that these allow.
enum {
  kDrydockFrameBytesPerWeight = 20 * 1024,
  // A call can take a hot frame as well.
  kDrydockMaxHotFrameBytes = 32 * 1024,
  // For large functions that cannot recur, all together.
  kDrydockSpareStackBytes = 400 * 1024 * 1024,
};

enum DrydockStop {
  kDrydockLate,
  kDrydockTooDeep,
  kDrydockUnreachable,
  kDrydockOutOfBounds,
  kDrydockDivisionByZero,
  kDrydockIntegerOverflow,
  kDrydockNanToInteger,
  kDrydockBadIndirectCall,
  kDrydockSegmentOverrun,
};

struct DrydockHost {
  // `function` is an index into kPreview1.
  uint32_t (*call_wasi)(uint32_t function, const uint64_t* arguments);
  void (*resize_memory)(uint32_t pages);
  void (*note_refused_memory)(uint64_t pages);
  // Does not return.
  void (*stop)(enum DrydockStop reason);
  void* (*move_bytes)(void* to, const void* from, size_t count);
  void* (*fill_bytes)(void* to, int byte, size_t count);
  // Only a traced build calls these. `fuel` is exact.
  void (*trace_enter)(uint32_t function, int64_t fuel);
  int64_t (*trace_leave)(int64_t fuel);
  void (*trace_heavy)(uint32_t price);
  int32_t (*trace_stack)(int32_t pointer);
};

// The shared object's ELF entry point is the address of this.
struct DrydockEngine {
  uint64_t code_bytes;
  uint32_t initial_pages;
  // Only a training build has any.
  uint32_t counter_count;
  const uint64_t* counters;
  int64_t* fuel;
  // Copies the data into memory and runs _start.
  void (*run)(const struct DrydockHost* host);
};
// NOLINTEND(modernize-*)

#endif
