#include "machine_checks.h"

#include <fcntl.h>
#include <linux/seccomp.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <format>

#include "drydock/aotc/processor.h"
#include "drydock/aotc/sha256.h"
#include "drydock/referee/text.h"
#include "drydock/runtime/engine_process.h"
#include "drydock/system/environment.h"
#include "drydock/system/host.h"
#include "drydock/system/installation.h"
#include "drydock/system/landlock.h"
#include "engines.h"
#include "sandbox/linear_memory.h"

namespace drydock::cli {
namespace {

constexpr const char* kInstallAgain = "Install Drydock again, or run `make build` in its checkout.";
constexpr std::chrono::seconds kTimeToAnswer{30};

std::unexpected<Error> lack(std::string message, std::string hint) {
  return failure("machine_unfit", std::move(message), std::move(hint));
}

Finding with_hint(Finding finding, const std::string& hint) {
  return finding ? std::move(finding) : lack(finding.error().message, hint);
}

Finding readable(const Path& file, const std::string& hint) {
  return with_hint(read_file(file, 0).transform([&](const auto&) { return shown(file); }), hint);
}

// Starting a program shows that its libraries are there too.
Finding version_of(const Path& program) {
  const Descriptor output(memfd_create("version", MFD_CLOEXEC));
  Launch launch{
      .program = program, .arguments = {"--version"}, .streams = {-1, output.get(), output.get()}};
  if (const auto folders = from_environment("LD_LIBRARY_PATH"))
    launch.environment = {"LD_LIBRARY_PATH=" + *folders};
  auto child = Child::start(launch);
  if (!child) return std::unexpected(child.error());
  std::array ended{pollfd{child->descriptor(), POLLIN, 0}};
  if (auto waited = Cancellation().wait_for(ended, kTimeToAnswer); !waited)
    return std::unexpected(waited.error());
  const Exit exit = child->stop();
  std::array<char, 400> text{};
  const ssize_t size = pread(output.get(), text.data(), text.size(), 0);
  const std::string_view said(text.data(), std::max<ssize_t>(size, 0));
  const std::string line = referee::printable(said.substr(0, said.find('\n')), text.size());
  if (exit.is_success()) return line.substr(0, line.find(" ("));
  return lack(line.empty() ? shown(program) + ' ' + exit.text() : line, kInstallAgain);
}

Finding check_processor() {
  return processor_level().transform([](int level) { return std::format("x86-64-v{}", level); });
}

Finding check_seccomp() {
  const std::uint32_t action = SECCOMP_RET_KILL_PROCESS;
  if (syscall(SYS_seccomp, SECCOMP_GET_ACTION_AVAIL, 0, &action) == 0) return "Filters can kill";
  return with_hint(system_failure("use seccomp"),
                   "Use Linux 5.3 or later with CONFIG_SECCOMP_FILTER. In a container or a "
                   "service, allow the system call seccomp.");
}

Finding check_addresses() {
  return with_hint(
      LinearMemory::reserve().transform([] { return std::string("The lowest 8 GiB are free"); }),
      "Lift `ulimit -v` or LimitAS, and keep vm.mmap_min_addr at 65536 or less.");
}

Finding check_compiler() {
  const Path tools = toolchain_folder() / "bin";
  Finding found = version_of(tools / "clang");
  for (const char* other : {"ld.lld", "llc", "opt"})
    if (Finding started = version_of(tools / other); found && !started) found = std::move(started);
  return with_hint(std::move(found), kInstallAgain);
}

Result<WorkFolder> scratch_folder() {
  return Cache::open_default().and_then(
      [](const Cache& cache) { return cache.claim(sha256("doctor"), {}); });
}

Finding check_cache() {
  Finding found = scratch_folder().and_then([](const WorkFolder& folder) {
    return write_file(folder.path() / "room", std::string(kMiB, '-')).transform([&] {
      return shown(folder.path().parent_path().parent_path());
    });
  });
  if (found || found.error().code != "system_error") return found;
  return with_hint(std::move(found), "Set DRYDOCK_CACHE to a folder that you can write to.");
}

Finding check_landlock() {
  if (const long version = landlock_version(); version > 0)
    return std::format("Version {}", version);
  return lack("This kernel offers no Landlock",
              "Use Linux 5.13 or later, with landlock in its `lsm=` list. In a container or a "
              "service, allow the system calls landlock_*.");
}

Finding check_site() {
  return version_of(helper_program("drydock-arena")).and_then([](const auto&) {
    return readable(bundled_site() / "index.html", kInstallAgain);
  });
}

Finding check_certificates() {
  return readable(trusted_certificates(), "Install ca-certificates, or set SSL_CERT_FILE.");
}

// As the starters' Makefiles look for them.
Finding check_wasi() {
  if (const auto sdk = from_environment("WASI_SDK_PATH"))
    return readable(Path(*sdk) / "bin/clang", "Set WASI_SDK_PATH to a wasi-sdk, or unset it.");
  for (const char* file : {"/usr/lib/wasm32-wasi/libc.a", "/usr/lib/wasm32-wasi/libc++.a",
                           "/usr/lib/llvm-22/lib/clang/22/include/stddef.h",
                           "/usr/lib/llvm-22/lib/clang/22/lib/wasi/libclang_rt.builtins-wasm32.a"})
    if (Finding found =
            readable(file,
                     "Set WASI_SDK_PATH to a wasi-sdk, or on Debian 12 install wasi-libc, "
                     "libclang-common-22-dev, libclang-rt-22-dev-wasm32 and libc++-22-dev-wasm32.");
        !found)
      return found;
  return "Debian's libraries";
}

Finding check_libnats() {
  const Path program = helper_program("drydock-queue");
  if (std::error_code ignored; !exists(program, ignored))
    return lack("This build has no --queue", "Install libnats-dev, and build again.");
  return with_hint(
      version_of(program).transform([](const auto&) { return std::string("It loads"); }),
      "Install that version of libnats: on Debian 12, libnats3.4.");
}

Finding check_openings() {
  return readable(kPgnExtractOpenings, "Install pgn-extract, or set an arena's roundOpenings.");
}

constexpr auto kChecks = std::to_array<MachineCheck>({
    {"processor", check_processor},
    {"seccomp", check_seccomp},
    {"addresses", check_addresses},
    {"compiler", check_compiler},
    {"cache", check_cache},
    {"landlock", check_landlock, "confining the compiler"},
    {"site", check_site, "`serve`"},
    {"certificates", check_certificates, "HTTPS and TLS"},
    {"wasi", check_wasi, "building what `new` makes"},
    {"libnats", check_libnats, "`worker` and --queue"},
    {"pgn-extract", check_openings, "the openings of rounds"},
});

Finding take_first_turn(const Build& build) {
  EngineProcess process(build.object, {}, {});
  return process.take_turn("", kSetupTime)
      .and_then([&](const Turn&) { return process.take_turn("uci", kSetupTime); })
      .and_then([](const Turn& turn) -> Finding {
        if (turn.end != TurnEnd::Waiting || !turn.output.contains("uciok"))
          return lack("The starter does not answer uci", kInstallAgain);
        return std::format("Compiled the starter, which answered in {} instructions",
                           turn.instructions);
      });
}

}  // namespace

std::span<const MachineCheck> machine_checks() { return kChecks; }

Finding try_an_engine() {
  const auto engine = read_engine({bundled_engine("starter-chess"), {}}, std::nullopt);
  if (!engine) return lack(engine.error().message, kInstallAgain);
  return scratch_folder().and_then([&](const WorkFolder& folder) {
    return Cache::open(folder.path())
        .and_then(Compiler::open)
        .and_then([&](const Compiler& compiler) { return build_to_run(compiler, *engine, {}, {}); })
        .and_then(take_first_turn);
  });
}

}  // namespace drydock::cli
