// without CALL PROGRAM ARGUMENT...
// Runs a program as on a kernel that lacks one system call.

#include <seccomp.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

int main(int count, char** arguments) {
  scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
  if (count > 2 &&
      seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), seccomp_syscall_resolve_name(arguments[1]),
                       0) == 0 &&
      seccomp_load(filter) == 0)
    execvp(arguments[2], arguments + 2);
  std::perror("without");
  return 127;
}
