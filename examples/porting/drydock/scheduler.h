// Threads, for a module that has one stack. A new thread is queued. It starts when the thread that
// is running has to wait, and then runs to its end, as an ordinary call.
#pragma once
#pragma clang system_header

#include "messages.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { DRYDOCK_THREAD_KEYS = 32 };

struct drydock_thread {
  void* (*body)(void*);
  void* argument;
  void* result;
  struct drydock_thread* next;
  int is_finished;
  int is_detached;
  // Whether a thread further down the stack could go on, were this one to pause.
  int is_in_the_way;
  int yields;
  void* values[DRYDOCK_THREAD_KEYS];
};

DRYDOCK_SHARED struct drydock_thread drydock_main_thread;
DRYDOCK_SHARED struct drydock_thread* drydock_running = &drydock_main_thread;
DRYDOCK_SHARED struct drydock_thread* drydock_queue;
DRYDOCK_SHARED void (*drydock_key_destructors[DRYDOCK_THREAD_KEYS])(void*);

// The link that leads to `thread`, or the last one if it is not queued.
static inline struct drydock_thread** drydock_link_to(const struct drydock_thread* thread) {
  struct drydock_thread** link = &drydock_queue;
  while (*link && *link != thread) link = &(*link)->next;
  return link;
}

// Runs the queued thread that `link` leads to.
static inline void drydock_run(struct drydock_thread** link, int is_joined) {
  struct drydock_thread* const waiter = drydock_running;
  struct drydock_thread* const thread = *link;
  *link = thread->next;
  thread->is_in_the_way = waiter->is_in_the_way || !is_joined;
  drydock_running = thread;
  thread->result = thread->body(thread->argument);
  for (int key = 0; key < DRYDOCK_THREAD_KEYS; ++key) {
    if (thread->values[key] && drydock_key_destructors[key]) {
      drydock_key_destructors[key](thread->values[key]);
    }
  }
  drydock_running = waiter;
  thread->is_finished = 1;
  if (thread->is_detached) free(thread);
}

// False when no thread is queued.
static inline int drydock_run_next(void) {
  if (!drydock_queue) return 0;
  drydock_run(&drydock_queue, 0);
  return 1;
}

// One step of a wait that only another thread can end.
static inline void drydock_wait_or_fail(const char* complaint) {
  if (!drydock_run_next()) drydock_fail(complaint);
}

// Before a sleep or a read, which would stop every thread and not only this one.
static inline void drydock_pause_or_fail(const char* complaint) {
  if (drydock_running->is_in_the_way) drydock_fail(complaint);
  while (drydock_run_next()) continue;
}

#ifdef __cplusplus
}
#endif
