#include "drydock/instrumenter/admission.h"

#include <algorithm>
#include <array>
#include <format>

#include "admission/sections.h"
#include "drydock/contract/limits.h"
#include "drydock/contract/text.h"

namespace drydock {
namespace {

using namespace std::string_view_literals;

constexpr auto kHeader = "\0asm\1\0\0\0"sv;
constexpr auto kBuildHint = "Give the .wasm file that a compiler makes for wasm32-wasip1."sv;

struct LookAlike {
  std::string_view start;
  std::string_view what;
  std::string_view hint;
};

// What people hand in by mistake.
constexpr auto kLookAlikes = std::to_array<LookAlike>({
    {"\177ELF", "a native Linux executable", kBuildHint},
    {"MZ", "a native Windows executable", kBuildHint},
    {"\xcf\xfa\xed\xfe", "a native macOS executable", kBuildHint},
    {"\x1f\x8b", "a gzip archive", "Unpack it first."},
    {"PK\3\4", "a zip archive", "Unpack it first."},
    {"\0asm\x0d"sv, "a WebAssembly component", "Build for wasm32-wasip1, not wasip2."},
    {"\0asm"sv, "cut short, or of an unknown WebAssembly version", kBuildHint},
});

bool is_text_format(std::string_view file) {
  const std::size_t start = file.find_first_not_of(" \t\r\n\xef\xbb\xbf");
  return start != std::string_view::npos && "(;"sv.contains(file[start]);
}

LookAlike recognise(std::string_view file) {
  if (file.empty()) return {"", "empty", kBuildHint};
  if (is_text_format(file)) return {"", "WebAssembly text", "Assemble it with wat2wasm first."};
  const auto* known = std::ranges::find_if(
      kLookAlikes, [&](const LookAlike& row) { return file.starts_with(row.start); });
  return known != kLookAlikes.end() ? *known : LookAlike{"", "of another kind", kBuildHint};
}

std::unexpected<Error> not_a_module(std::string_view bytes) {
  const LookAlike file = recognise(bytes);
  return failure("rejected_invalid",
                 std::format("Not a WebAssembly module: the file is {}", file.what),
                 std::string(file.hint));
}

std::unexpected<Error> too_large(std::string_view wasm) {
  const auto refusal = [](std::string_view more, std::string_view hint) {
    return failure(
        "rejected_too_large",
        std::format("WASM too large: the limit is {}{}", size_text(kMaxModuleBytes), more),
        std::string(hint));
  };
  if (!wasm.starts_with(kHeader))
    return refusal(std::format(", and the file is {}", recognise(wasm).what), kBuildHint);
  // The caller may have read only the start of the file.
  const auto stripped = without_custom_sections(wasm, false);
  if (!stripped)
    return refusal("",
                   "Strip debug sections (link with -s, or run `drydock strip`), and move "
                   "large tables into data files.");
  std::string hint =
      "`drydock strip` is not enough: optimise for size, and move large tables into data files.";
  if (const auto named = without_custom_sections(wasm, true);
      named && named->size() <= kMaxModuleBytes)
    hint =
        std::format("Run `drydock strip --keep-names`, which leaves {}.", size_text(named->size()));
  else if (stripped->size() <= kMaxModuleBytes)
    hint = std::format("Run `drydock strip`, which leaves {}.", size_text(stripped->size()));
  if (stripped->size() <= kMaxModuleBytes)
    hint += " Or link with -s, or run `wasm-opt --strip-debug`.";
  return refusal(std::format(", and {} of its {} are debug and other custom sections",
                             size_text(wasm.size() - stripped->size()), size_text(wasm.size())),
                 hint);
}

}  // namespace

Result<Module> admit(std::string_view wasm) {
  if (wasm.size() > kMaxModuleBytes) return too_large(wasm);
  if (!wasm.starts_with(kHeader)) return not_a_module(wasm);
  SectionReader sections(wasm);
  try {
    return sections.read();
  } catch (Refusal& refusal) {
    refusal.error.message += sections.place();
    return std::unexpected(std::move(refusal.error));
  }
}

Result<std::string> without_custom_sections(std::string_view wasm, bool keeps_names) try {
  if (!wasm.starts_with(kHeader)) return not_a_module(wasm);
  Reader reader(wasm);
  std::string kept(reader.bytes(kHeader.size()));
  while (reader.remaining() != 0) {
    const std::size_t start = reader.offset();
    const bool is_custom = reader.byte() == 0;
    const std::string_view payload = reader.bytes(reader.length());
    if (!is_custom || (keeps_names && Reader(payload).name() == "name"))
      kept += reader.since(start);
  }
  return kept;
} catch (Refusal& refusal) {
  return std::unexpected(std::move(refusal.error));
}

}  // namespace drydock
