#include "sandbox/lock_down.h"

#include <malloc.h>
#include <seccomp.h>
#include <sys/mman.h>

#include <memory>
#include <vector>

#include "drydock/contract/limits.h"
#include "drydock/runtime/abi.h"
#include "drydock/system/file.h"
#include "messages.h"

namespace drydock {
namespace {

struct Permission {
  int call;
  std::vector<scmp_arg_cmp> conditions = {};
};

scmp_arg_cmp equal(unsigned argument, scmp_datum_t value) {
  return {argument, SCMP_CMP_EQ, value, 0};
}

scmp_arg_cmp at_most(unsigned argument, scmp_datum_t value) {
  return {argument, SCMP_CMP_LE, value, 0};
}

std::vector<Permission> permissions() {
  return {
      {SCMP_SYS(read), {equal(0, kRequests)}},
      {SCMP_SYS(write), {equal(0, kReports)}},
      {SCMP_SYS(mprotect),
       {equal(0, kDrydockMemoryBase), at_most(1, kMaxPages * kPageBytes),
        equal(2, PROT_READ | PROT_WRITE)}},
      // For the WASI's own strings; RLIMIT_DATA bounds it.
      {SCMP_SYS(brk)},
      {SCMP_SYS(exit_group)},
  };
}

}  // namespace

Result<> lock_down() {
  mallopt(M_MMAP_MAX, 0);  // NOLINT(concurrency-mt-unsafe): there is one thread.
  const std::unique_ptr<void, decltype(&seccomp_release)> filter(
      seccomp_init(SCMP_ACT_KILL_PROCESS), seccomp_release);
  int status = filter
                   ? seccomp_attr_set(filter.get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS)
                   : -ENOSYS;
  for (const auto& [call, conditions] : permissions())
    if (status == 0)
      status = seccomp_rule_add_array(filter.get(), SCMP_ACT_ALLOW, call, conditions.size(),
                                      conditions.data());
  if (status == 0) status = seccomp_load(filter.get());
  if (status != 0) return system_failure("turn on seccomp", -status);
  return {};
}

}  // namespace drydock
