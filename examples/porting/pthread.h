// POSIX threads, run one at a time. drydock/scheduler.h says how.
#pragma once
#pragma clang system_header

#include <sched.h>

#include "drydock/locks.h"

#define __NEED_pthread_t
#define __NEED_pthread_attr_t
#define __NEED_pthread_key_t
#define __NEED_pthread_once_t
#include <bits/alltypes.h>

#define PTHREAD_ONCE_INIT 0
#define PTHREAD_CREATE_JOINABLE 0
#define PTHREAD_CREATE_DETACHED 1

#ifdef __cplusplus
extern "C" {
#endif

DRYDOCK_SHARED int pthread_attr_setdetachstate(pthread_attr_t* attributes, int state) {
  attributes->__u.__i[0] = state;
  return 0;
}

DRYDOCK_SHARED int pthread_attr_init(pthread_attr_t* attributes) {
  return pthread_attr_setdetachstate(attributes, PTHREAD_CREATE_JOINABLE);
}

DRYDOCK_SHARED int pthread_attr_setstacksize(pthread_attr_t* attributes, size_t size) {
  DRYDOCK_NOTE_ONCE("Threads share the one stack, whose size is set by -Wl,-z,stack-size=BYTES.");
  return 0;
}

DRYDOCK_SHARED int pthread_attr_destroy(pthread_attr_t* attributes) { return 0; }

DRYDOCK_SHARED int pthread_create(pthread_t* handle, const pthread_attr_t* attributes,
                                  void* (*body)(void*), void* argument) {
  // A loop on a flag calls nothing of ours, so this is the only chance to explain its timeout.
  DRYDOCK_NOTE_ONCE(
      "Threads run one at a time, each to its end. A loop that runs until another thread sets a "
      "flag will lose on time.");
  struct drydock_thread* const thread = (struct drydock_thread*)calloc(1, sizeof *thread);
  if (!thread) return EAGAIN;
  thread->body = body;
  thread->argument = argument;
  thread->is_detached = attributes && attributes->__u.__i[0] == PTHREAD_CREATE_DETACHED;
  *drydock_link_to(NULL) = thread;
  *handle = (pthread_t)thread;
  return 0;
}

DRYDOCK_SHARED int pthread_join(pthread_t handle, void** result) {
  struct drydock_thread* const thread = (struct drydock_thread*)handle;
  if (!thread) return ESRCH;
  if (*drydock_link_to(thread)) drydock_run(drydock_link_to(thread), 1);
  if (!thread->is_finished) {
    drydock_fail("A thread joins one that cannot go on until it ends. Join threads in main().");
  }
  if (result) *result = thread->result;
  free(thread);
  return 0;
}

DRYDOCK_SHARED int pthread_detach(pthread_t handle) {
  struct drydock_thread* const thread = (struct drydock_thread*)handle;
  thread->is_detached = 1;
  if (thread->is_finished) free(thread);
  return 0;
}

#define DRYDOCK_NO_EXIT "pthread_exit cannot leave a thread here. Return from its function instead."

__attribute__((noreturn, warning(DRYDOCK_NO_EXIT))) DRYDOCK_SHARED void pthread_exit(void* result) {
  drydock_fail(DRYDOCK_NO_EXIT);
}

DRYDOCK_SHARED pthread_t pthread_self(void) { return (pthread_t)drydock_running; }
DRYDOCK_SHARED int pthread_equal(pthread_t one, pthread_t other) { return one == other; }

DRYDOCK_SHARED int pthread_once(pthread_once_t* is_done, void (*action)(void)) {
  if (*is_done) return 0;
  *is_done = 1;
  action();
  return 0;
}

DRYDOCK_SHARED int pthread_key_create(pthread_key_t* key, void (*destructor)(void*)) {
  static pthread_key_t used;
  if (used == DRYDOCK_THREAD_KEYS) return EAGAIN;
  drydock_key_destructors[used] = destructor;
  *key = used++;
  return 0;
}

DRYDOCK_SHARED void* pthread_getspecific(pthread_key_t key) { return drydock_running->values[key]; }

DRYDOCK_SHARED int pthread_setspecific(pthread_key_t key, const void* value) {
  drydock_running->values[key] = (void*)value;
  return 0;
}

#ifdef __cplusplus
}
#endif
