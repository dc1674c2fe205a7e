// Catches every way in which the C library waits, so that queued threads run first.
//
// wasi-libc reaches each WASI function through an undefined symbol, which normally becomes the
// import. Defining that symbol puts our function in between, for stdio, streams and sleeps alike.
#pragma once
#pragma clang system_header

#include <wasi/api.h>

#include "scheduler.h"

#define DRYDOCK_WASI(name)                                \
  __attribute__((import_module("wasi_snapshot_preview1"), \
                 import_name(#name))) int drydock_wasi_##name
#define DRYDOCK_INSTEAD_OF(name) DRYDOCK_SHARED int __imported_wasi_snapshot_preview1_##name

#ifdef __cplusplus
extern "C" {
#endif

DRYDOCK_WASI(fd_read)(int, const void*, int, void*);
DRYDOCK_WASI(fd_fdstat_set_flags)(int, int);
DRYDOCK_WASI(poll_oneoff)(const __wasi_subscription_t*, void*, int, void*);

DRYDOCK_INSTEAD_OF(fd_read)(int fd, const void* buffers, int count, void* size) {
  if (fd == 0) {
    drydock_pause_or_fail(
        "A thread reads standard input, which would keep the main thread from ever going on. "
        "Read commands in main(), and handle each there.");
  }
  return drydock_wasi_fd_read(fd, buffers, count, size);
}

DRYDOCK_INSTEAD_OF(fd_fdstat_set_flags)(int fd, int flags) {
  if (fd == 0 && (flags & __WASI_FDFLAGS_NONBLOCK)) {
    drydock_fail(
        "Standard input cannot be made non-blocking, and a read of it ends the turn. "
        "No input comes during a search, so remove the check for it.");
  }
  return drydock_wasi_fd_fdstat_set_flags(fd, flags);
}

DRYDOCK_INSTEAD_OF(poll_oneoff)(const __wasi_subscription_t* wanted, void* events, int count,
                                void* ready) {
  int has_timeout = 0;
  for (int index = 0; index < count; ++index) {
    if (wanted[index].u.tag != __WASI_EVENTTYPE_CLOCK) continue;
    // Only a look, as a search takes at its input. Some C libraries ask for 1 ns in place of 0.
    if (wanted[index].u.u.clock.timeout <= 1) {
      return drydock_wasi_poll_oneoff(wanted, events, count, ready);
    }
    has_timeout = 1;
  }
  drydock_pause_or_fail(
      "A thread sleeps or waits for input, and no other can run meanwhile. In place of a timer "
      "thread, read the clock in the search every thousand nodes or so.");
  if (has_timeout) {
    DRYDOCK_NOTE_ONCE(
        "The engine sleeps, which uses up its turn. Input comes only when it waits with no "
        "timeout.");
  }
  return drydock_wasi_poll_oneoff(wanted, events, count, ready);
}

DRYDOCK_INSTEAD_OF(sched_yield)(void) {
  if (drydock_run_next()) return 0;
  if (drydock_running->is_in_the_way && ++drydock_running->yields > 10000) {
    drydock_fail(
        "A thread keeps yielding to another, which cannot go on until it ends. "
        "Call its work directly.");
  }
  return 0;
}

#ifdef __cplusplus
}
#endif
