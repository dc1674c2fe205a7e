// drydock instrument: the module after the passes, for any WebAssembly runtime.

#include <format>

#include "drydock/aotc/sha256.h"
#include "drydock/contract/text.h"
#include "drydock/instrumenter/admission.h"
#include "engines.h"

namespace drydock::cli {

Result<> instrument(const Arguments& arguments, const Console& console) {
  const auto engine = read_engine(arguments.engine, arguments.game);
  if (!engine) return std::unexpected(engine.error());
  const Path output = arguments.output.empty()
                          ? Path(arguments.engine.module).stem().concat(".instrumented.wasm")
                          : Path(arguments.output);
  if (std::error_code ignored; equivalent(output, Path(arguments.engine.module), ignored))
    return failure("usage", std::format("Writing {} would replace the engine", shown(output)),
                   "Give --output another path.");

  const auto wasm =
      admit(engine->wasm)
          .and_then([](const Module&) { return open_compiler(); })
          .and_then([&](const Compiler& compiler) { return compiler.instrument(*engine, {}); });
  if (!wasm) return std::unexpected(wasm.error());
  if (auto written = replace_file(output, *wasm); !written) return written;

  console.json({{"ok", true},
                {"rawSha256", engine->sha256},
                {"output", output.native()},
                {"bytes", wasm->size()},
                {"sha256", sha256(*wasm)}});
  console.line(std::format("Wrote {} ({}, from {})", shown(output), size_text(wasm->size()),
                           size_text(engine->wasm.size())));
  return {};
}

}  // namespace drydock::cli
