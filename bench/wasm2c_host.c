// Runs stock wasm2c's translation of an engine, with the WASI that a search needs: the standard
// streams, a clock, random bytes, and reading files from the working folder. The engine is trusted
// as its native twin is, so nothing here is checked.
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "engine.h"

#define WASI(name, ...) \
  u32 w2c_wasi__snapshot__preview1_##name(struct w2c_wasi__snapshot__preview1* host, __VA_ARGS__)
#define STORE(type, address, value) memcpy(at(address), &(type){value}, sizeof(type))

enum { kSuccess = 0, kBadDescriptor = 8, kNoEntry = 44 };
enum { kCharacterDevice = 2, kFolder = 3, kFile = 4 };
enum { kRoot = 3 };

static w2c_engine engine;

static u8* at(u32 address) { return w2c_engine_memory(&engine)->data + address; }

static u32 load(u32 address) {
  u32 value;
  memcpy(&value, at(address), sizeof value);
  return value;
}

static u8 type_of(const struct stat* status) {
  if (S_ISREG(status->st_mode)) return kFile;
  return S_ISDIR(status->st_mode) ? kFolder : kCharacterDevice;
}

static u32 transfer(bool writes, u32 fd, u32 vectors, u32 count, u32 result) {
  u32 total = 0;
  for (; count > 0; --count, vectors += 8) {
    u8* bytes = at(load(vectors));
    const u32 size = load(vectors + 4);
    const ssize_t moved = writes ? write(fd, bytes, size) : read(fd, bytes, size);
    if (moved < 0) return kBadDescriptor;
    total += moved;
    if (moved < size) break;
  }
  STORE(u32, result, total);
  return kSuccess;
}

WASI(fd_read, u32 fd, u32 vectors, u32 count, u32 result) {
  return transfer(false, fd, vectors, count, result);
}

WASI(fd_write, u32 fd, u32 vectors, u32 count, u32 result) {
  return transfer(true, fd, vectors, count, result);
}

WASI(fd_seek, u32 fd, u64 offset, u32 whence, u32 result) {
  const off_t position = lseek(fd, offset, whence);
  STORE(u64, result, position);
  return position < 0 ? kBadDescriptor : kSuccess;
}

WASI(fd_tell, u32 fd, u32 result) {
  return w2c_wasi__snapshot__preview1_fd_seek(host, fd, 0, SEEK_CUR, result);
}

WASI(fd_pread, u32 fd, u32 vectors, u32 count, u64 offset, u32 result) {
  const off_t position = lseek(fd, 0, SEEK_CUR);
  lseek(fd, offset, SEEK_SET);
  const u32 outcome = transfer(false, fd, vectors, count, result);
  lseek(fd, position, SEEK_SET);
  return outcome;
}

WASI(fd_close, u32 fd) { return close(fd) == 0 ? kSuccess : kBadDescriptor; }

WASI(fd_fdstat_get, u32 fd, u32 result) {
  struct stat status;
  if (fstat(fd, &status) != 0) return kBadDescriptor;
  const u64 seek_and_tell = 0x24;
  STORE(u64, result, type_of(&status));
  // wasi-libc takes a device that cannot seek for a terminal, and flushes it at each line.
  STORE(u64, result + 8, fd < kRoot ? ~seek_and_tell : ~0ULL);
  STORE(u64, result + 16, ~0ULL);
  return kSuccess;
}

WASI(fd_filestat_get, u32 fd, u32 result) {
  struct stat status;
  if (fstat(fd, &status) != 0) return kBadDescriptor;
  memset(at(result), 0, 64);
  STORE(u8, result + 16, type_of(&status));
  STORE(u64, result + 32, status.st_size);
  return kSuccess;
}

WASI(fd_prestat_get, u32 fd, u32 result) {
  if (fd != kRoot) return kBadDescriptor;
  STORE(u32, result, 0);
  STORE(u32, result + 4, 1);
  return kSuccess;
}

WASI(fd_prestat_dir_name, u32 fd, u32 name, u32 size) {
  STORE(char, name, '/');
  return kSuccess;
}

WASI(path_open, u32 folder, u32 lookup, u32 path, u32 size, u32 how, u64 rights, u64 inherited,
     u32 flags, u32 result) {
  char* name = strndup((const char*)at(path), size);
  const int fd = openat(folder, name, O_RDONLY);
  free(name);
  STORE(u32, result, fd);
  return fd < 0 ? kNoEntry : kSuccess;
}

WASI(path_filestat_get, u32 folder, u32 lookup, u32 path, u32 size, u32 result) {
  if (w2c_wasi__snapshot__preview1_path_open(host, folder, lookup, path, size, 0, 0, 0, 0, result))
    return kNoEntry;
  const u32 fd = load(result);
  w2c_wasi__snapshot__preview1_fd_filestat_get(host, fd, result);
  return w2c_wasi__snapshot__preview1_fd_close(host, fd);
}

WASI(clock_time_get, u32 id, u64 precision, u32 result) {
  struct timespec now;
  clock_gettime(id == 0 ? CLOCK_REALTIME : CLOCK_MONOTONIC, &now);
  STORE(u64, result, now.tv_sec * 1000000000ULL + now.tv_nsec);
  return kSuccess;
}

WASI(random_get, u32 bytes, u32 size) {
  while (size > 0) *at(bytes + --size) = rand();
  return kSuccess;
}

WASI(environ_sizes_get, u32 count, u32 size) {
  STORE(u32, count, 0);
  STORE(u32, size, 0);
  return kSuccess;
}

WASI(environ_get, u32 pointers, u32 text) { return kSuccess; }

WASI(args_sizes_get, u32 count, u32 size) {
  STORE(u32, count, 1);
  STORE(u32, size, sizeof "engine");
  return kSuccess;
}

WASI(args_get, u32 pointers, u32 text) {
  STORE(u32, pointers, text);
  memcpy(at(text), "engine", sizeof "engine");
  return kSuccess;
}

void w2c_wasi__snapshot__preview1_proc_exit(struct w2c_wasi__snapshot__preview1* host, u32 status) {
  exit(status);
}

int main(void) {
  if (dup2(open(".", O_RDONLY), kRoot) != kRoot) return 1;
  wasm_rt_init();
  wasm2c_engine_instantiate(&engine, NULL);
  w2c_engine_0x5Fstart(&engine);
}
