// Reads one word, and tries that way of waiting. Some work, and the rest must say why they cannot.
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <setjmp.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t condition = PTHREAD_COND_INITIALIZER;
static pthread_key_t key;
static sem_t semaphore;
static char word[32];

static int is(const char* name) { return strcmp(word, name) == 0; }

static void* work(void* argument) {
  if (is("idle")) pthread_cond_wait(&condition, &mutex);
  if (is("starve")) sem_wait(&semaphore);
  if (is("deadlock")) pthread_mutex_lock(&mutex);
  if (is("timer")) usleep(1000);
  if (is("reader")) getchar();
  if (is("exit")) pthread_exit(NULL);
  while (is("spin")) sched_yield();
  printf("worker sees %s\n", pthread_getspecific(key) ? "main's value" : "no value");
  pthread_setspecific(key, "destroyed");
  sem_post(&semaphore);
  return argument;
}

static void* read_on(void* argument) {
  while (scanf("%31s", word) == 1) printf("thread read %s\n", word);
  return argument;
}

static void destroy(void* value) { puts(value); }

static void cooperate(pthread_t worker) {
  sem_wait(&semaphore);
  void* result;
  pthread_join(worker, &result);
  printf("%s, %s\n", (char*)result, (char*)pthread_getspecific(key));

  pthread_mutexattr_t nesting;
  pthread_mutexattr_init(&nesting);
  pthread_mutexattr_settype(&nesting, PTHREAD_MUTEX_RECURSIVE);
  pthread_mutex_t recursive;
  pthread_mutex_init(&recursive, &nesting);
  pthread_mutex_lock(&recursive);
  if (pthread_mutex_trylock(&recursive) == 0 && pthread_mutex_trylock(&mutex) != 0) puts("nests");

  // While main() only joins it, a thread may do all that main() may.
  pthread_create(&worker, NULL, read_on, NULL);
  pthread_join(worker, NULL);
}

int main(void) {
  setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
  if (!fgets(word, sizeof word, stdin)) return 1;
  word[strcspn(word, "\n")] = '\0';
  jmp_buf start;
  if (setjmp(start) == 0 && is("jump")) longjmp(start, 1);
  if (is("nonblocking")) fcntl(0, F_SETFL, O_NONBLOCK);
  while (is("doze")) usleep(1000);

  sem_init(&semaphore, 0, 0);
  pthread_key_create(&key, destroy);
  pthread_setspecific(key, "kept");
  pthread_mutex_lock(&mutex);
  pthread_t worker;
  pthread_create(&worker, NULL, work, "returned");
  while (is("flag")) continue;
  if (is("cooperate")) cooperate(worker);
  getchar();
}
