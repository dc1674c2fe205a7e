// What every compiled engine has besides its code. It links with no library, not even libc.
// The text before this defines the module's own facts, in capitals.

w2c_m instance[1];
struct DrydockHost host;
u64 counters[COUNTERS];

void stop(enum DrydockStop reason) {
  host.stop(reason);
  __builtin_trap();
}

void wasm_rt_trap(wasm_rt_trap_t trap) {
  switch (trap) {
    case WASM_RT_TRAP_OOB: stop(kDrydockOutOfBounds);
    case WASM_RT_TRAP_INT_OVERFLOW: stop(kDrydockIntegerOverflow);
    case WASM_RT_TRAP_DIV_BY_ZERO: stop(kDrydockDivisionByZero);
    case WASM_RT_TRAP_INVALID_CONVERSION: stop(kDrydockNanToInteger);
    default: stop(kDrydockUnreachable);
  }
}

static void set_pages(u64 pages) {
  instance->w2c_memory.pages = pages;
  instance->w2c_memory.size = pages * WASM_DEFAULT_PAGE_SIZE;
}

u64 wasm_rt_grow_memory(wasm_rt_memory_t* memory, u64 more) {
  const u64 before = memory->pages;
  if (before + more > MAXIMUM_PAGES) {
    host.note_refused_memory(before + more);
    return UINT64_MAX;
  }
  if (more != 0) host.resize_memory(before + more);
  set_pages(before + more);
  return before;
}

void* memmove(void* to, const void* from, size_t count) { return host.move_bytes(to, from, count); }
void* memcpy(void* to, const void* from, size_t count) { return host.move_bytes(to, from, count); }
void* memset(void* to, int byte, size_t count) { return host.fill_bytes(to, byte, count); }

// Each segment is its address, its size and its bytes. A size of 0 ends the list.
static const u8 segments[] = {
#embed "segments.bin"
};

static void load_segments(void) {
  for (const u8* at = segments;;) {
    const u64 address = ((const any_u32*)at)[0];
    const u64 size = ((const any_u32*)at)[1];
    if (size == 0) return;
    if (address + size > instance->w2c_memory.size) stop(kDrydockSegmentOverrun);
    host.move_bytes(MEM_ADDR(, address, ), at + 8, size);
    at += 8 + size;
  }
}

static void run(const struct DrydockHost* given) {
  __builtin_memcpy_inline(&host, given, sizeof host);
  set_pages(INITIAL_PAGES);
  set_globals();
  load_segments();
  w2c_m_start(instance);
}

__attribute__((visibility("default"))) const struct DrydockEngine drydock_engine = {
    CODE_BYTES, INITIAL_PAGES, COUNTERS, counters, (s64*)&FUEL, run};
