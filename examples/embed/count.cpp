// count ENGINE.wasm INPUT...
// Admits and compiles an engine, gives it each INPUT as a turn, and prints what the turn cost.

#include <drydock/embed.h>

#include <fstream>
#include <print>
#include <sstream>

namespace embed = drydock::embed;

namespace {

int fail(const drydock::Error& error) {
  std::println(stderr, "{}. {} [{}]", error.message, error.hint, error.code);
  return 1;
}

}  // namespace

int main(int count, char** arguments) {  // NOLINT(bugprone-exception-escape)
  std::ostringstream wasm;
  if (count < 2 || !(wasm << std::ifstream(arguments[1], std::ios::binary).rdbuf()))
    return fail({"usage", "Cannot read an engine", "Run count ENGINE.wasm INPUT..."});

  const auto engine = embed::Engine::admit(wasm.str());
  if (!engine) return fail(engine.error());
  const auto compiler = embed::Compiler::open();
  if (!compiler) return fail(compiler.error());
  const auto build = compiler->compile(*engine);
  if (!build) return fail(build.error());
  auto process = embed::Process::start(*build);
  if (!process) return fail(process.error());

  embed::Turn last = process->start_up();
  for (int i = 2; i < count && last.end == embed::TurnEnd::Waiting; ++i) {
    const auto turn = process->take_turn(arguments[i], std::chrono::milliseconds(100));
    if (!turn) return fail(turn.error());
    last = *turn;
    std::println("{}{} instructions", last.output, last.instructions);
  }
  if (last.end == embed::TurnEnd::Waiting) return 0;
  std::println(stderr, "The engine {}", last.cause.empty() ? "ran out of time" : last.cause);
  return 1;
}
