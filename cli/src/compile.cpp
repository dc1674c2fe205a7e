#include "engines.h"
namespace drydock::cli {
Result<> compile(const Arguments& arguments, const Console& console) {
  const auto engine = read_engine(arguments.engine, arguments.game);
  if (!engine) return std::unexpected(engine.error());
  auto b = open_compiler().and_then([&](const Compiler& c) { return build_to_run(c, *engine, {}); });
  if (!b) return std::unexpected(b.error());
  console.json({{"ok", true}});
  return {};
}
}
