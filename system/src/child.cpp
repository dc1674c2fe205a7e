#include "drydock/system/child.h"

#include <fcntl.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <ctime>
#include <format>

namespace drydock {
namespace {

// ThreadSanitizer takes every clone for a fork, and would undo its own state in ours.
constexpr int kSharedMemory = __has_feature(thread_sanitizer) ? 0 : CLONE_VM;

// The child shares our memory until it calls execve, so it allocates nothing and reports here.
struct Errand {
  const Launch& launch;
  pid_t parent;
  std::vector<const char*> arguments;
  std::vector<const char*> environment;
  int error = 0;
};

std::vector<const char*> null_terminated(const std::vector<std::string>& strings) {
  std::vector<const char*> pointers(strings.size() + 1);
  std::ranges::transform(strings, pointers.begin(), &std::string::c_str);
  return pointers;
}

bool arrange_streams(std::array<int, 3> streams) {
  // Out of the way first, in case one of them is 0, 1 or 2 itself.
  for (int& stream : streams) {
    if (stream < 0) continue;
    stream = fcntl(stream, F_DUPFD, 3);
    if (stream < 0) return false;
  }
  for (int i = 0; i < 3; ++i) {
    close(i);
    if (streams[i] >= 0 && dup2(streams[i], i) < 0) return false;
  }
  closefrom(3);
  return true;
}

bool lower(const ResourceLimit& limit) {
  rlimit now{};
  getrlimit(limit.resource, &now);
  now.rlim_cur = now.rlim_max = std::min(limit.most, now.rlim_max);
  return setrlimit(limit.resource, &now) == 0;
}

bool prepare(const Errand& errand) {
  const Launch& launch = errand.launch;
  sigset_t none;
  sigemptyset(&none);
  // In a group of its own, the terminal's Ctrl-C reaches only us.
  return setpgid(0, 0) == 0 && prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 &&
         getppid() == errand.parent && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         chdir(launch.folder.c_str()) == 0 &&
         (launch.ruleset < 0 || syscall(SYS_landlock_restrict_self, launch.ruleset, 0) == 0) &&
         arrange_streams(launch.streams) && lower({RLIMIT_CORE, 0}) &&
         std::ranges::all_of(launch.limits, lower) &&
         pthread_sigmask(SIG_SETMASK, &none, nullptr) == 0;
}

int become_program(void* pointer) {
  Errand& errand = *static_cast<Errand*>(pointer);
  if (prepare(errand))
    execve(errand.arguments.front(), const_cast<char* const*>(errand.arguments.data()),
           const_cast<char* const*>(errand.environment.data()));
  errand.error = errno;
  return 127;
}

}  // namespace

std::string Exit::text() const {
  if (signal == 0) return std::format("exited with status {}", status);
  const char* name = sigabbrev_np(signal);
  return name != nullptr ? std::format("was killed by SIG{}", name)
                         : std::format("was killed by signal {}", signal);
}

Result<Child> Child::start(const Launch& launch) {
  Errand errand{launch, getpid(), null_terminated(launch.arguments),
                null_terminated(launch.environment)};
  errand.arguments.insert(errand.arguments.begin(), launch.program.c_str());

  // Unlike fork, this costs the same however large we are.
  alignas(16) std::array<char, 64 * 1024UL> stack;
  int handle = -1;
  const pid_t id = clone(become_program, stack.data() + stack.size(),
                         kSharedMemory | CLONE_VFORK | CLONE_PIDFD | SIGCHLD, &errand, &handle);
  if (id < 0) return system_failure("start " + shown(launch.program));
  Child child(id, Descriptor(handle));
  if (errand.error != 0) return system_failure("start " + shown(launch.program), errand.error);
  return child;
}

Child& Child::operator=(Child&& other) noexcept {
  std::swap(id_, other.id_);
  std::swap(handle_, other.handle_);
  std::swap(exit_, other.exit_);
  return *this;
}

std::chrono::nanoseconds Child::cpu_time() const {
  clockid_t clock{};
  timespec time{};
  if (handle_ && clock_getcpuclockid(id_, &clock) == 0) clock_gettime(clock, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

Exit Child::stop() {
  if (!handle_) return exit_;
  kill(id_, SIGKILL);
  int status = 0;
  while (waitpid(id_, &status, 0) < 0 && errno == EINTR) {
  }
  handle_ = {};
  return exit_ = WIFSIGNALED(status) ? Exit{0, WTERMSIG(status)} : Exit{WEXITSTATUS(status), 0};
}

}  // namespace drydock
