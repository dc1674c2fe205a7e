// Unnamed POSIX semaphores, which wasi-libc declares and does not define.
#pragma once
#pragma clang system_header

#include_next <semaphore.h>

#include "drydock/locks.h"

DRYDOCK_SHARED int sem_init(sem_t* semaphore, int is_shared, unsigned count) {
  semaphore->__val[0] = count;
  return 0;
}

DRYDOCK_SHARED int sem_post(sem_t* semaphore) {
  semaphore->__val[0] = semaphore->__val[0] + 1;
  return 0;
}

DRYDOCK_SHARED int sem_trywait(sem_t* semaphore) {
  if (semaphore->__val[0] == 0) {
    errno = EAGAIN;
    return -1;
  }
  semaphore->__val[0] = semaphore->__val[0] - 1;
  return 0;
}

DRYDOCK_SHARED int sem_wait(sem_t* semaphore) {
  while (sem_trywait(semaphore) != 0) drydock_wait_or_fail(DRYDOCK_WAITS_FOREVER);
  return 0;
}

DRYDOCK_SHARED int sem_destroy(sem_t* semaphore) { return 0; }
