// Any code, through both of our meters: Binaryen's passes and the browser's rewriter, which share
// only the decoder and the prices. wabt's interpreter runs each, and they must end alike.

#include "meter/meter.h"

#include <wabt/binary-reader.h>
#include <wabt/interp/binary-reader-interp.h>

#include <format>
#include <random>

#include "drydock/contract/prices.h"
#include "drydock/instrumenter/admission.h"
#include "meter/layout.h"
#include "program.h"
#include "targets.h"
#include "translate/hot_code.h"

namespace drydock::fuzz {
namespace {

namespace interp = wabt::interp;

constexpr std::uint64_t kFuel = 40'000;

struct Ending {
  std::int64_t fuel;
  std::string memory;
};

class Machine {
 public:
  // `host` stands for each import, by its index.
  using Host = std::function<std::uint64_t(Machine&, std::size_t, const interp::Values&)>;

  explicit Machine(std::string_view wasm, const Host& host = {}) {
    wabt::Errors errors;
    interp::ModuleDesc read;
    const auto result = ReadBinaryInterp("", wasm.data(), wasm.size(), {}, &errors, &read);
    promise(Succeeded(result), errors.empty() ? "" : errors.front().message);
    module_ = interp::Module::New(store_, std::move(read));
    interp::RefVec imports;
    for (const interp::ImportType& import : module_->import_types())
      imports.push_back(
          host_function(import, std::bind_front(host, std::ref(*this), imports.size())));
    interp::Trap::Ptr trap;
    instance_ = interp::Instance::Instantiate(store_, module_.ref(), imports, &trap);
    promise(!trap);
  }

  template <typename T>
  interp::RefPtr<T> exported(std::string_view name) {
    const auto& exports = module_->export_types();
    const auto index =
        std::ranges::find(exports, name, &interp::ExportType::name) - exports.begin();
    return store_.UnsafeGet<T>(instance_->exports().at(index));
  }

  // Empty after a trap.
  std::optional<interp::Values> call(std::string_view name, const interp::Values& arguments) {
    interp::Values results;
    interp::Trap::Ptr trap;
    if (Failed(exported<interp::Func>(name)->Call(store_, arguments, results, &trap))) return {};
    return results;
  }

  // A late engine may be stopped at any time after its fuel is gone.
  std::optional<Ending> ending(std::uint64_t fuel) {
    if (static_cast<std::int64_t>(fuel) < 0) return {};
    const auto memory = exported<interp::Memory>("memory");
    return Ending{static_cast<std::int64_t>(fuel),
                  {reinterpret_cast<const char*>(memory->UnsafeData()), memory->ByteSize()}};
  }

 private:
  interp::Ref host_function(const interp::ImportType& import, auto body) {
    const auto& type = static_cast<const interp::FuncType&>(*import.type);
    return interp::HostFunc::New(store_, type,
                                 [=](auto&, auto& arguments, auto& results, auto*) {
                                   const std::uint64_t value = body(arguments);
                                   results.at(0) =
                                       type.results.at(0) == wabt::Type::I64
                                           ? interp::Value::Make(value)
                                           : interp::Value::Make(static_cast<std::uint32_t>(value));
                                   return wabt::Result::Ok;
                                 })
        .ref();
  }

  interp::Store store_;
  interp::Module::Ptr module_;
  interp::Instance::Ptr instance_;
};

std::optional<Ending> run_instrumented(const Instrumented& instrumented) {
  Machine machine(instrumented.wasm);
  const auto fuel = machine.exported<interp::Global>(kFuelGlobal);
  fuel->UnsafeSet(interp::Value::Make(kFuel));
  if (!machine.call("_start", {})) return {};
  return machine.ending(fuel->Get().Get<std::uint64_t>());
}

std::optional<Ending> run_as_a_browser_does(const Module& module) {
  std::uint64_t fuel = 0;
  Machine machine(browser::meter(module, false),
                  [&](Machine& self, std::size_t import, const interp::Values& arguments) {
                    if (import == browser::kFuelLeft) return fuel;
                    promise(import == browser::kGrowMemory);
                    const auto memory = self.exported<interp::Memory>("memory");
                    const std::uint64_t before = memory->PageSize();
                    const std::uint64_t pages = arguments[0].Get<std::uint32_t>();
                    fuel = arguments[1].Get<std::uint64_t>();
                    if (Failed(memory->Grow(pages))) return ~std::uint64_t{0};
                    fuel -= kGrownPagePrice * pages;
                    return before;
                  });
  return machine.call("start", {interp::Value::Make(kFuel)}).and_then([&](const auto& left) {
    return machine.ending(left.front().template Get<std::uint64_t>());
  });
}

// Each kind of build takes its turn, and the best has a profile that no training would give.
Instrumented instrument_somehow(const Module& module, std::minstd_rand random) {
  const auto kind = random() % 3;
  if (kind < 2) return instrument(module, {.counts_branches = kind == 1});
  std::vector<std::uint64_t> profile(instrument(module, {.counts_branches = true}).counters);
  for (std::uint64_t& count : profile) count = (1UL << random() % 32) - 1;
  return instrument(module, {.profile = profile});
}

}  // namespace

bool meter(std::string_view bytes) {
  const std::string wasm = program_around(bytes);
  const Result<Module> module = admit(wasm);
  if (!module) return false;
  const Instrumented instrumented =
      instrument_somehow(*module, std::minstd_rand(std::hash<std::string_view>()(bytes)));
  const Translation translation = translate(instrumented, module->code_bytes);
  promise(!divide(translation).empty() && hot_parts(translation).size() <= 1);

  const std::optional<Ending> ours = run_instrumented(instrumented);
  const std::optional<Ending> theirs = run_as_a_browser_does(*module);
  promise(ours.has_value() == theirs.has_value(), "Only one has finished");
  if (!ours) return false;
  promise(ours->fuel == theirs->fuel, std::format("{} and {}", ours->fuel, theirs->fuel));
  promise(ours->memory == theirs->memory);
  return true;
}

}  // namespace drydock::fuzz
