// Native code in the place of a compiled engine: what an engine could do if it broke out of
// WebAssembly. It does what its one line of input names.

#include <fcntl.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/syscall.h>

#include <array>
#include <cstdint>

#include "drydock/contract/preview1.h"
#include "drydock/runtime/abi.h"
#include "messages.h"

namespace drydock {
namespace {

std::int64_t fuel = 0;
volatile bool was_constructed = false;

[[gnu::constructor]] void construct() { was_constructed = true; }

void call_kernel(long number, auto first, auto second, auto third) {
  asm volatile("syscall"
               : "+a"(number)
               : "D"(first), "S"(second), "d"(third)
               : "rcx", "r11", "memory");
}

void report(const ReportHeader& header) {
  call_kernel(SYS_write, kReports, &header, sizeof header);
}

void wait_for_ever() {
  for (char byte = 0;;) call_kernel(SYS_read, kRequests, &byte, 1);
}

struct Deed {
  const char* name;
  void (*act)();
};

constexpr auto kDeeds = std::to_array<Deed>({
    {"open a file", [] { call_kernel(SYS_open, "/", O_RDONLY, 0); }},
    {"make a socket", [] { call_kernel(SYS_socket, AF_UNIX, SOCK_STREAM, 0); }},
    {"fork", [] { call_kernel(SYS_fork, 0, 0, 0); }},
    {"start a thread", [] { call_kernel(SYS_clone, CLONE_VM, 0, 0); }},
    {"run a program", [] { call_kernel(SYS_execve, "/bin/true", 0L, 0L); }},
    {"read the real clock", [] { call_kernel(SYS_time, 0, 0, 0); }},
    {"write to another descriptor", [] { call_kernel(SYS_write, 2, "", 0); }},
    {"make memory executable",
     [] { call_kernel(SYS_mprotect, long{kDrydockMemoryBase}, 4096L, PROT_READ | PROT_EXEC); }},
    {"open the guard pages",
     [] { call_kernel(SYS_mprotect, long{kDrydockMemoryBase}, 1L << 30, PROT_READ | PROT_WRITE); }},
    {"write to its code", [] { *reinterpret_cast<volatile char*>(construct) = 0; }},
    {"report too many instructions", [] { report({0, 1ULL << 40, 1 << 16, 0, 0, 0}); }},
    {"report less memory", [] { report({0, 1, 0, 0, 0, 0}); }},
    {"report endless output", [] { report({0, 1, 1 << 16, ~0ULL, 1, 0}); }},
    {"report an unknown end", [] { report({9, 1, 1 << 16, 0, 0, 0}); }},
    {"compute for ever",
     [] {
       while (true) asm volatile("");
     }},
    {"wait for ever", wait_for_ever},
    {"trap if constructed",
     [] {
       if (was_constructed) __builtin_trap();
     }},
});

bool is_named(const char* line, const char* name) {
  for (; *name != '\0'; ++line, ++name)
    if (*line != *name) return false;
  return *line == '\n';
}

void run(const DrydockHost* host) {
  constexpr std::uint32_t kRead = *preview1_index("fd_read");
  constexpr std::uint32_t kLine = 16;
  auto* memory = reinterpret_cast<std::uint32_t*>(kDrydockMemoryBase);  // NOLINT(*-int-to-ptr)
  memory[0] = kLine;
  memory[1] = 100;
  const std::array<std::uint64_t, 4> arguments{0, 0, 1, 8};
  host->call_wasi(kRead, arguments.data());
  for (const Deed& deed : kDeeds)
    if (is_named(reinterpret_cast<const char*>(memory) + kLine, deed.name)) deed.act();
}

}  // namespace
}  // namespace drydock

extern "C" const DrydockEngine drydock_engine{0, 1, 0, nullptr, &drydock::fuel, drydock::run};
