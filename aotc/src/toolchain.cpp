#include "toolchain.h"

#include <sys/stat.h>

#include <format>

#include "drydock/aotc/processor.h"
#include "drydock/aotc/sha256.h"
#include "drydock/contract/limits.h"
#include "drydock/system/installation.h"
#include "manifest.h"

namespace drydock {
namespace {

using Arguments = std::vector<std::string>;

Path tool(std::string_view name) { return toolchain_folder() / "bin" / name; }

Path passes() { return helper_program("drydock-passes.so"); }

Arguments operator+(Arguments first, const Arguments& second) {
  first.append_range(second);
  return first;
}

}  // namespace

Result<Toolchain> Toolchain::find() {
  const auto level = processor_level();
  if (!level) return std::unexpected(level.error());

  Toolchain toolchain(*level);
  std::vector<Command> commands{translate({}), {passes(), {}}, link("")};
  for (const Effort effort : {Effort::Full, Effort::Quick, Effort::Minimal})
    commands.append_range(toolchain.compile("", effort, 0));
  std::string facts = std::format("rules {} cpu {}", kRulesVersion, processor_model());
  for (const auto& [program, arguments] : commands) {
    struct stat status{};
    if (stat(program.c_str(), &status) != 0)
      return failure("toolchain_missing", std::format("{} is missing", shown(program)),
                     "Install Drydock again, or run `make build` in its checkout.");
    facts += std::format(" {} {}.{} {}", status.st_size, status.st_mtim.tv_sec,
                         status.st_mtim.tv_nsec, arguments);
  }
  toolchain.identity_ = sha256(facts);
  return toolchain;
}

std::vector<Path> Toolchain::own_files() {
  // With the system's C library and its loader.
  return {toolchain_folder(), translate({}).program, passes(),          "/lib", "/lib64",
          "/usr/lib",         "/usr/lib64",          "/etc/ld.so.cache"};
}

Command Toolchain::translate(Arguments arguments) {
  return {helper_program("drydock-translate"), std::move(arguments)};
}

std::vector<Command> Toolchain::compile(const Path& source, Effort effort,
                                        std::size_t frame_bytes) const {
  const Arguments front{
      source, "-std=gnu23", "-Wno-everything", std::format("-Wframe-larger-than={}", frame_bytes),
      "-DNDEBUG", std::format("-march=x86-64-v{}", cpu_level_), "-mtune=native",
      // WebAssembly's semantics.
      "-ffp-contract=off", "-fno-math-errno", "-fno-strict-aliasing", "-fwrapv", "-fwrapv-pointer",
      "-fbracket-depth=10000",
      // From AVX up, SIMDe would read all of <immintrin.h>, which takes 0.2 s. LLVM finds the newer
      // instructions by itself.
      "-DSIMDE_NO_NATIVE", "-DSIMDE_X86_SSE4_2_NATIVE",
      // The passes limit the depth, and a large frame must not jump the stack's guard.
      "-DWASM_RT_NONCONFORMING_UNCHECKED_STACK_EXHAUSTION", "-fstack-clash-protection", "-fPIC",
      "-fvisibility=hidden", "-fno-stack-protector", "-fno-asynchronous-unwind-tables"};
  if (effort == Effort::Full)
    return {
        // Loops were unrolled when the engine was built, but few calls crossed its source files.
        {tool("clang"),
         front + Arguments{"-S", "-O3", "-fno-unroll-loops", "-mllvm", "-inline-threshold=2000",
                           // It would spend a register on the address of memory.
                           "-mllvm", "-disable-constant-hoisting",
                           "-fpass-plugin=" + passes().native(), "-o", "marked.s"}},
        translate({kWrapTask, "marked.s", "wrapped.s"}),
        {tool("clang"), {"-c", "wrapped.s", "-o", kCompilerOutput}},
    };

  const bool is_quick = effort == Effort::Quick;
  const Arguments unoptimised{"-O1",
                              "-Xclang",
                              "-disable-llvm-passes",
                              "-Xclang",
                              "-disable-lifetime-markers",
                              "-emit-llvm",
                              "-c",
                              "-o",
                              "raw.bc"};
  // Even inlining takes time that grows with the square of a long block.
  const char* pipeline =
      is_quick ? "-passes=always-inline,function(mem2reg,sroa,lower-expect,early-cse,simplifycfg)"
               : "-passes=mem2reg";
  // These passes take a quarter of the time and give 2% of the speed.
  const Arguments back = is_quick ? Arguments{"-O1",
                                              "-disable-cgp",
                                              "-disable-lsr",
                                              "-disable-machine-licm",
                                              "-disable-machine-sink",
                                              "-disable-post-ra",
                                              "-enable-misched=false",
                                              "-pre-RA-sched=source",
                                              "-combiner-global-alias-analysis=false"}
                                  : Arguments{"-O0"};
  return {
      {tool("clang"), front + unoptimised},
      {tool("opt"), {"raw.bc", "-disable-verify", pipeline, "-o", "tidy.bc"}},
      {tool("llc"), back + Arguments{"tidy.bc", "-disable-verify", "-relocation-model=pic",
                                     "-filetype=obj", "-o", kCompilerOutput}},
  };
}

Command Toolchain::link(const Path& objects) {
  return {
      tool("ld.lld"),
      {"@" + objects.native(), "-shared", "--no-undefined", "--entry=drydock_engine",
       "--allow-multiple-definition", "--threads=1", "-z", "separate-code", "-o", kCompilerOutput}};
}

}  // namespace drydock
