// What the stand-ins say, on standard error, when they cannot behave as the real thing would.
#pragma once
#pragma clang system_header

#include <stdio.h>
#include <stdlib.h>

// Every file of an engine may define these, and the linker keeps one of each.
#define DRYDOCK_SHARED __attribute__((weak))

static inline void drydock_note(const char* text) {
  fputs("porting kit: ", stderr);
  fputs(text, stderr);
  fputs(" See Drydock's docs/porting.md.\n", stderr);
}

#define DRYDOCK_NOTE_ONCE(text)       \
  do {                                \
    static int is_said;               \
    if (!is_said) drydock_note(text); \
    is_said = 1;                      \
  } while (0)

__attribute__((noreturn)) static inline void drydock_fail(const char* text) {
  fputs("The porting kit has stopped the engine.\n", stderr);
  drydock_note(text);
  abort();
}
