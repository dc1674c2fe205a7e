// drydock strip: a module without its custom sections, which are most of a debug build.

#include <format>

#include "drydock/contract/text.h"
#include "drydock/instrumenter/admission.h"
#include "engines.h"

namespace drydock::cli {

Result<> strip(const Arguments& arguments, const Console& console) {
  const Path input = arguments.engine.module;
  const Path output = arguments.output.empty() ? Path(input).replace_extension(".stripped.wasm")
                                               : Path(arguments.output);
  const auto wasm = read_unstripped(input);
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
