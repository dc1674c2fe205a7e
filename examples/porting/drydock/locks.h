// The mutexes and condition variables of <pthread.h>.
#pragma once
#pragma clang system_header

#include <errno.h>
#include <time.h>

#include "waiting.h"

#define __NEED_pthread_mutex_t
#define __NEED_pthread_mutexattr_t
#define __NEED_pthread_cond_t
#define __NEED_pthread_condattr_t
#include <bits/alltypes.h>

#define PTHREAD_MUTEX_INITIALIZER \
  {                               \
    {{0}}                         \
  }
#define PTHREAD_COND_INITIALIZER \
  {                              \
    {{0}}                        \
  }
#define PTHREAD_MUTEX_NORMAL 0
#define PTHREAD_MUTEX_DEFAULT 0
#define PTHREAD_MUTEX_RECURSIVE 1

#ifdef __cplusplus
extern "C" {
#endif

// The types are the C library's, and each is an array of ints. These are the ones that we use.
enum { DRYDOCK_KIND, DRYDOCK_OWNER, DRYDOCK_DEPTH, DRYDOCK_SIGNALS };

DRYDOCK_SHARED int pthread_mutexattr_init(pthread_mutexattr_t* attributes) {
  attributes->__attr = PTHREAD_MUTEX_DEFAULT;
  return 0;
}

DRYDOCK_SHARED int pthread_mutexattr_settype(pthread_mutexattr_t* attributes, int kind) {
  attributes->__attr = kind;
  return 0;
}

DRYDOCK_SHARED int pthread_mutex_init(pthread_mutex_t* mutex,
                                      const pthread_mutexattr_t* attributes) {
  mutex->__u.__i[DRYDOCK_KIND] = attributes ? attributes->__attr : PTHREAD_MUTEX_DEFAULT;
  mutex->__u.__i[DRYDOCK_DEPTH] = 0;
  return 0;
}

DRYDOCK_SHARED int pthread_mutex_trylock(pthread_mutex_t* mutex) {
  int* const state = mutex->__u.__i;
  const int self = (int)drydock_running;
  const int may_nest =
      state[DRYDOCK_KIND] == PTHREAD_MUTEX_RECURSIVE && state[DRYDOCK_OWNER] == self;
  if (state[DRYDOCK_DEPTH] > 0 && !may_nest) return EBUSY;
  state[DRYDOCK_OWNER] = self;
  ++state[DRYDOCK_DEPTH];
  return 0;
}

#define DRYDOCK_LOCK_IS_HELD                                                             \
  "A thread waits for a lock whose holder cannot go on until it ends. Release the lock " \
  "before joining, sleeping or reading input."

DRYDOCK_SHARED int pthread_mutex_lock(pthread_mutex_t* mutex) {
  while (pthread_mutex_trylock(mutex) != 0) drydock_wait_or_fail(DRYDOCK_LOCK_IS_HELD);
  return 0;
}

DRYDOCK_SHARED int pthread_mutex_unlock(pthread_mutex_t* mutex) {
  if (mutex->__u.__i[DRYDOCK_DEPTH] == 0) return EPERM;
  --mutex->__u.__i[DRYDOCK_DEPTH];
  return 0;
}

DRYDOCK_SHARED int pthread_cond_init(pthread_cond_t* condition,
                                     const pthread_condattr_t* attributes) {
  condition->__u.__i[DRYDOCK_SIGNALS] = 0;
  return 0;
}

// Waking every waiter is allowed, as each has to check again what it waits for.
DRYDOCK_SHARED int pthread_cond_broadcast(pthread_cond_t* condition) {
  ++condition->__u.__i[DRYDOCK_SIGNALS];
  return 0;
}

DRYDOCK_SHARED int pthread_cond_signal(pthread_cond_t* condition) {
  return pthread_cond_broadcast(condition);
}

// Runs queued threads until one signals; false when none does.
static inline int drydock_gets_signal(const pthread_cond_t* condition) {
  const int before = condition->__u.__i[DRYDOCK_SIGNALS];
  while (condition->__u.__i[DRYDOCK_SIGNALS] == before) {
    if (!drydock_run_next()) return 0;
  }
  return 1;
}

#define DRYDOCK_WAITS_FOREVER                                                                  \
  "A thread waits for a signal that no other can give, as the idle loop of a pool does. Call " \
  "the search where the engine would wake the thread, and do not start the thread."

DRYDOCK_SHARED int pthread_cond_wait(pthread_cond_t* condition, pthread_mutex_t* mutex) {
  pthread_mutex_unlock(mutex);
  if (!drydock_gets_signal(condition)) drydock_fail(DRYDOCK_WAITS_FOREVER);
  return pthread_mutex_lock(mutex);
}

DRYDOCK_SHARED int pthread_cond_timedwait(pthread_cond_t* condition, pthread_mutex_t* mutex,
                                          const struct timespec* deadline) {
  pthread_mutex_unlock(mutex);
  const int is_signalled = drydock_gets_signal(condition);
  if (!is_signalled) clock_nanosleep(CLOCK_REALTIME, TIMER_ABSTIME, deadline, NULL);
  pthread_mutex_lock(mutex);
  return is_signalled ? 0 : ETIMEDOUT;
}

// None of these holds anything to release.
DRYDOCK_SHARED int pthread_mutexattr_destroy(pthread_mutexattr_t* attributes) { return 0; }
DRYDOCK_SHARED int pthread_mutex_destroy(pthread_mutex_t* mutex) { return 0; }
DRYDOCK_SHARED int pthread_cond_destroy(pthread_cond_t* condition) { return 0; }

#ifdef __cplusplus
}
#endif
