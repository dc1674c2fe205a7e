#include "drydock/embed.h"

#include <format>

#include "drydock/aotc/compiler.h"
#include "drydock/aotc/sha256.h"
#include "drydock/instrumenter/admission.h"
#include "drydock/runtime/engine_process.h"

namespace drydock::embed {
namespace {

// The library has a C++ runtime of its own, so no exception may leave it.
template <typename T>
Result<T> outcome_of(const auto& action) {
  try {
    return action();
  } catch (const std::exception& error) {
    return failure("system_error", error.what(), "Check the machine's free memory and disk.");
  }
}

Result<> require_within(std::string_view what, auto value, auto least, auto most) {
  if (value >= least && value <= most) return {};
  return failure("usage", std::format("The {} is {}", what, value),
                 std::format("Give one from {} to {}.", least, most));
}

TurnEnd public_end(drydock::TurnEnd end) {
  switch (end) {
    case drydock::TurnEnd::Waiting: return TurnEnd::Waiting;
    case drydock::TurnEnd::Timeout: return TurnEnd::Timeout;
    case drydock::TurnEnd::Crash: return TurnEnd::Crash;
    case drydock::TurnEnd::Exit: return TurnEnd::Exit;
  }
  std::unreachable();
}

Turn public_turn(drydock::Turn turn) {
  return {public_end(turn.end), std::move(turn.output), std::move(turn.errors),
          turn.instructions,    turn.charged,           std::move(turn.cause)};
}

}  // namespace

struct Engine::State : drydock::Engine {};

struct Compiler::State : drydock::Compiler {};

struct Process::State {
  EngineProcess process;
  Turn start_up = {};
};

std::string_view release() { return DRYDOCK_VERSION; }

int rules_version() { return kRulesVersion; }

Result<Engine> Engine::admit(std::string wasm, std::vector<DataFile> files) {
  return outcome_of<Engine>([&] {
    auto state = std::make_shared<State>();
    state->wasm = std::move(wasm);
    state->files = std::move(files);
    return drydock::admit(state->wasm)
        .and_then([&](const Module&) { return admit_files(state->files); })
        .transform([&] {
          state->sha256 = drydock::sha256(state->wasm);
          return Engine(state);
        });
  });
}

const std::string& Engine::sha256() const { return state_->sha256; }

Result<Compiler> Compiler::open(const std::string& cache_folder) {
  return outcome_of<Compiler>([&] {
    return (cache_folder.empty() ? Cache::open_default() : Cache::open(cache_folder))
        .and_then(drydock::Compiler::open)
        .transform([](drydock::Compiler compiler) {
          return Compiler(std::make_shared<State>(std::move(compiler)));
        });
  });
}

Result<std::string> Compiler::instrument(const Engine& engine) const {
  return outcome_of<std::string>([&] { return state_->instrument(*engine.state_, {}); });
}

Result<Build> Compiler::compile(const Engine& engine, Tier tier) const {
  const auto find_or_make = [&]() -> Result<drydock::Build> {
    if (tier == Tier::Best) return state_->build_best(*engine.state_, std::nullopt, {});
    if (auto cached = state_->find(*engine.state_, std::nullopt)) return std::move(*cached);
    return state_->build_quick(*engine.state_, {});
  };
  return outcome_of<Build>([&] {
    return find_or_make().transform([&](drydock::Build build) {
      return Build(engine, build.tier == drydock::Tier::Best ? Tier::Best : Tier::Quick,
                   std::make_shared<std::string>(std::move(build.object)));
    });
  });
}

Result<Process> Process::start(const Build& build, std::uint64_t seed, bool moves_first) {
  return outcome_of<Process>([&] {
    auto state =
        std::make_unique<State>(EngineProcess(*build.code_, build.engine_.state_->files,
                                              {.random_state = random_state(seed, moves_first)}));
    return require_within("seed", seed, 0U, kMaxSeed)
        .and_then([&] { return state->process.take_turn("", kSetupTime); })
        .transform([&](drydock::Turn turn) {
          state->start_up = public_turn(std::move(turn));
          return Process(std::move(state));
        });
  });
}

Process::Process(std::unique_ptr<State> state) : state_(std::move(state)) {}
Process::Process(Process&& other) noexcept = default;
Process& Process::operator=(Process&& other) noexcept = default;
Process::~Process() = default;

const Turn& Process::start_up() const { return state_->start_up; }

Result<Turn> Process::take_turn(std::string_view input, std::chrono::milliseconds limit) {
  return outcome_of<Turn>([&] {
    return require_within("limit", limit, Milliseconds(1), kMaxMoveTime)
        .and_then([&] { return state_->process.take_turn(input, limit); })
        .transform(public_turn);
  });
}

}  // namespace drydock::embed
