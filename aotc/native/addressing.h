// Goes into wasm2c's own prelude, ahead of its accessors: memory is at a fixed address, and guard
// pages do the bounds checks of single values.
#undef MEM_ADDR
#define MEM_ADDR(memory, address, size) ((u8*)(kDrydockMemoryBase + (u64)(address)))
#undef MEMCHECK_GENERAL
#define MEMCHECK_GENERAL(memory, address, type)
