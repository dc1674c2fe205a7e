#include "admission/refusal.h"

#include <algorithm>
#include <array>
#include <format>
#include <utility>

#include "drydock/contract/text.h"

namespace drydock {
namespace {

struct FeatureText {
  Feature feature;
  std::string_view name;
  std::string_view hint;
};

constexpr auto kFeatureTexts = std::to_array<FeatureText>({
    {Feature::Threads, "threads",
     "Build for a target without threads: no -pthread, -matomics or wasm32-wasip1-threads."},
    {Feature::RelaxedSimd, "relaxed SIMD",
     "Build with -msimd128 but without -mrelaxed-simd, whose results differ between machines."},
    {Feature::Exceptions, "exceptions",
     "Build with -fno-exceptions (Rust: panic = \"abort\"), and do without setjmp."},
    {Feature::TailCalls, "tail calls",
     "Build with -mno-tail-call (Rust: -C target-feature=-tail-call)."},
    {Feature::Gc, "GC and typed references",
     "Use a compiler that keeps objects in linear memory; run wasm-opt with --disable-gc."},
    {Feature::WideArithmetic, "wide arithmetic", "Build with -mno-wide-arithmetic."},
    {Feature::MultipleMemories, "multiple memories", "Build with -mno-multimemory."},
    {Feature::TableChanges, "table instructions",
     "A table may only be read by call_indirect: link statically, without a growable table."},
    {Feature::PassiveData, "passive data segments",
     "Link without --shared-memory, so that data is copied into memory at start-up."},
    {Feature::Other, "proposals after WebAssembly 2.0",
     "Build for WebAssembly 2.0, which is every compiler's default."},
});

}  // namespace

void refuse(std::string_view code, std::string message, std::string_view hint) {
  throw Refusal{{std::string(code), std::move(message), std::string(hint)}};
}

void refuse_invalid(std::string_view fault) {
  refuse("rejected_invalid", std::format("Not a valid WebAssembly module: {}", fault),
         "Build it again, and check that no later step cut or changed the file.");
}

void refuse_feature(Feature feature, std::string_view use) {
  const auto& text = *std::ranges::find(kFeatureTexts, feature, &FeatureText::feature);
  refuse("rejected_feature", std::format("Engines may not use {}, and this has {}", text.name, use),
         text.hint);
}

void refuse_too_dense() {
  refuse("rejected_too_large", "Too much code to check within the memory limit",
         "Split the largest function, and move tables of numbers into data files.");
}

void refuse_over(const Limit& limit, std::uint64_t count) {
  refuse(limit.code,
         std::format("{}: {}, and the limit is {}", limit.what, with_commas(count),
                     with_commas(limit.most)),
         limit.hint);
}

void refuse_index(std::string_view what, std::uint64_t index) {
  refuse_invalid(std::format("there is no {} {}", what, index));
}

}  // namespace drydock
