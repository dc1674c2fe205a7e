// drydock-translate: the part of a build that runs Binaryen and wasm2c, which may crash or exit on
// a hard module, and so have a process of their own. manifest.h has its arguments.

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <print>
#include <span>
#include <stdexcept>

#include "drydock/contract/limits.h"
#include "drydock/instrumenter/admission.h"
#include "drydock/instrumenter/instrument.h"
#include "drydock/system/bytes.h"
#include "drydock/system/file.h"
#include "drydock/system/large_stack.h"
#include "translate/hot_code.h"
#include "translate/parts.h"
#include "translate/wrapping.h"

namespace drydock {
namespace {

// Enough for an expression a million operators deep.
constexpr std::size_t kStackBytes = 512 * kMiB;

constexpr std::size_t kMaxFileSize = 256 * kMiB;

template <typename T>
T checked(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  return *std::move(result);
}

void write_parts(const Translation& translation, const std::vector<PartSource>& sources) {
  checked(write_file(kHeaderFile, translation.header));
  checked(write_file(kSegmentsFile, translation.segments));
  std::vector<Part> manifest;
  for (const auto& [part, text, settings] : sources) {
    checked(write_file(part_file(manifest.size()),
                       std::format("{}#include \"{}\"\n{}", settings, kHeaderFile, text)));
    manifest.push_back(part);
  }
  checked(write_file(kTranslatorOutput, bytes_of(std::span(manifest))));
}

void rewrite(std::string_view task, const Path& module_file, const Path& profile_file) {
  const std::string wasm = checked(read_file(module_file, kMaxModuleBytes));
  const Module module = checked(admit(wasm));
  const bool is_hot = task == kHotTask;
  const auto counters = array_of<std::uint64_t>(checked(read_file(profile_file, kMaxFileSize)));
  Tuning tuning{.traces_calls = task == kTracedTask, .counts_branches = task == kTrainingTask};
  if (is_hot) tuning.profile = counters;

  const Instrumented instrumented = instrument(module, tuning);
  if (task == kInstrumentTask) {
    checked(write_file(kTranslatorOutput, instrumented.wasm));
    return;
  }
  const Translation translation = translate(instrumented, module.code_bytes);
  write_parts(translation, is_hot ? hot_parts(translation) : divide(translation));
}

// Exceptions cannot leave another stack, and nothing needs tearing down.
[[noreturn]] void exit_after(const std::function<void()>& work) {
  try {
    work();
    std::quick_exit(EXIT_SUCCESS);
  } catch (const std::exception& error) {
    std::println(stderr, "{}", error.what());
    std::quick_exit(EXIT_FAILURE);
  }
}

void work(std::span<char*> arguments) {
  if (arguments.size() != 4) throw std::runtime_error("This program is run by drydock");
  const std::string_view task = arguments[1];
  if (task == kWrapTask)
    checked(
        write_file(arguments[3], wrap_addresses(checked(read_file(arguments[2], kMaxFileSize)))));
  else
    checked(run_on_large_stack(
        kStackBytes, [&] { exit_after([&] { rewrite(task, arguments[2], arguments[3]); }); }));
}

}  // namespace
}  // namespace drydock

int main(int count, char** arguments) {  // NOLINT(bugprone-exception-escape)
  drydock::exit_after([&] { drydock::work({arguments, arguments + count}); });
}
