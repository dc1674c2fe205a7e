// Goes into wasm2c's own prelude, ahead of its accessors: memory is at a fixed address, and guard
// pages do the bounds checks of single values.
#undef MEM_ADDR
#ifdef HOT_INITIAL_BYTES
// The passes of aotc/src/optimise know memory by this name, and give it its address.
extern u8 linear_memory[HOT_INITIAL_BYTES];
#define MEM_ADDR(memory, address, size) (linear_memory + (u64)(address))
#else
#define MEM_ADDR(memory, address, size) ((u8*)(kDrydockMemoryBase + (u64)(address)))
#endif
#undef MEMCHECK_GENERAL
#define MEMCHECK_GENERAL(memory, address, type)
