// A jump needs WebAssembly's exceptions, which no engine may use. An engine that sets one up, for
// an error say, works until it jumps.
#pragma once
#pragma clang system_header

#include "drydock/messages.h"

typedef int jmp_buf[1];
typedef jmp_buf sigjmp_buf;

#define DRYDOCK_NO_JUMP \
  "longjmp cannot work here. Set a flag instead, and return from each level of the search."

#define setjmp(place) ((void)(place), 0)
#define sigsetjmp(place, saves_signals) setjmp(place)
#define longjmp drydock_longjmp
#define siglongjmp drydock_longjmp

__attribute__((noreturn,
               warning(DRYDOCK_NO_JUMP))) DRYDOCK_SHARED void drydock_longjmp(jmp_buf place,
                                                                              int value) {
  drydock_fail(DRYDOCK_NO_JUMP);
}
