#include "drydock/system/large_stack.h"

#include <sys/mman.h>
#include <ucontext.h>

#include "drydock/contract/limits.h"
#include "drydock/system/file.h"

namespace drydock {

Result<> run_on_large_stack(std::size_t bytes, const std::function<void()>& work) {
  constexpr std::size_t kGuardBytes = kMiB;
  void* stack = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (stack == MAP_FAILED || mprotect(stack, kGuardBytes, PROT_NONE) != 0)
    return system_failure("reserve a stack");

  // makecontext passes only ints.
  thread_local const std::function<void()>* current = nullptr;
  current = &work;
  ucontext_t outer{};
  ucontext_t inner{};
  getcontext(&inner);
  inner.uc_stack = {.ss_sp = stack, .ss_flags = 0, .ss_size = bytes};
  inner.uc_link = &outer;
  makecontext(&inner, [] { (*current)(); }, 0);
  swapcontext(&outer, &inner);
  munmap(stack, bytes);
  return {};
}

}  // namespace drydock
