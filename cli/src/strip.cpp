// drydock strip: a module without its custom sections, which are most of a debug build.

#include <format>

#include "commands.h"
#include "drydock/contract/text.h"
#include "drydock/instrumenter/admission.h"
#include "drydock/system/file.h"

namespace drydock::cli {
namespace {

constexpr std::size_t kMaxUnstrippedBytes = 512 * kMiB;

}  // namespace

Result<> strip(const Arguments& arguments, const Console& console) {
  const Path input = arguments.engine.module;
  const Path output = arguments.output.empty() ? Path(input).replace_extension(".stripped.wasm")
                                               : Path(arguments.output);
  const auto wasm = read_file(input, kMaxUnstrippedBytes);
  if (wasm && wasm->size() > kMaxUnstrippedBytes)
    return failure("rejected_too_large",
                   std::format("{} is over {}", shown(input), size_text(kMaxUnstrippedBytes)),
                   "Link it with -s.");
  return wasm
      .and_then([&](std::string_view bytes) {
        return without_custom_sections(bytes, arguments.keeps_names);
      })
      .and_then([&](const std::string& stripped) {
        return replace_file(output, stripped).transform([&] {
          console.line(std::format("Wrote {}: {}, from {}", shown(output),
                                   size_text(stripped.size()), size_text(wasm->size())));
          console.json({{"ok", true},
                        {"output", output.native()},
                        {"bytes", stripped.size()},
                        {"removedBytes", wasm->size() - stripped.size()}});
        });
      });
}

}  // namespace drydock::cli
