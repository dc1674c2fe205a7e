#include "drydock/instrumenter/names.h"

#include <llvm/Demangle/Demangle.h>

#include <algorithm>
#include <array>
#include <format>

#include "admission/reader.h"

namespace drydock {
namespace {

constexpr std::uint8_t kFunctionNames = 1;
constexpr std::size_t kRustHashSize = std::string_view("::h0123456789abcdef").size();

// Rust's older names are C++'s with a hash at the end and these escapes.
constexpr auto kRustEscapes = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"_$LT$", "<"},
    {"$LT$", "<"},
    {"$GT$", ">"},
    {"$RF$", "&"},
    {"$BP$", "*"},
    {"$LP$", "("},
    {"$RP$", ")"},
    {"$C$", ","},
    {"$u20$", " "},
    {"$u27$", "'"},
    {"$u2b$", "+"},
    {"$u3b$", ";"},
    {"$u5b$", "["},
    {"$u5d$", "]"},
    {"_$u7b$", "{"},
    {"$u7b$", "{"},
    {"$u7d$", "}"},
    {"..", "::"},
});

// Demangling recurses, and each reference back or expanded pack can multiply its output.
bool is_safe_to_demangle(std::string_view name) {
  constexpr std::size_t kLongest = 1000;
  constexpr int kMostReferences = 24;
  int references = 0;
  for (std::size_t at = 0; at < name.size(); ++at) {
    const std::string_view rest = name.substr(at);
    if (std::string_view("STBQ").contains(name[at])) ++references;
    if (rest.starts_with("Dp") || rest.starts_with("sp")) references += kMostReferences / 3;
  }
  return name.size() <= kLongest && references <= kMostReferences;
}

std::string without_rust_mangling(std::string_view name) {
  // What the linker adds to tell local copies apart: " (.llvm.123)".
  const std::string_view stem = name.substr(0, name.find(" (."));
  const std::size_t hash = stem.size() - std::min(stem.size(), kRustHashSize);
  if (hash == 0 || !stem.substr(hash).starts_with("::h") ||
      stem.find_first_not_of("0123456789abcdef", hash + 3) != std::string_view::npos)
    return std::string(name);
  std::string plain;
  for (std::string_view rest = stem.substr(0, hash); !rest.empty();) {
    const auto* escape = std::ranges::find_if(
        kRustEscapes, [&](const auto& row) { return rest.starts_with(row.first); });
    const bool is_escape = escape != kRustEscapes.end();
    plain += is_escape ? escape->second : rest.substr(0, 1);
    rest.remove_prefix(is_escape ? escape->first.size() : 1);
  }
  return plain;
}

}  // namespace

FunctionNames::FunctionNames(const Module& module) : names_(module.functions.size()) {
  names_[module.entry] = "_start";
  try {
    for (Reader section(module.name_section); section.remaining() != 0;) {
      const bool has_functions = section.byte() == kFunctionNames;
      Reader names(section.bytes(section.length()));
      for (std::uint32_t left = has_functions ? names.length() : 0; left > 0; --left) {
        const std::uint32_t function = names.u32();
        const std::string_view name = names.bytes(names.length());
        if (function < names_.size()) names_[function] = name;
        are_kept_ = true;
      }
    }
  } catch (const Refusal&) {  // NOLINT(bugprone-empty-catch): the section decides nothing.
  }
  std::ranges::copy(module.imports, names_.begin());
}

std::string FunctionNames::of(std::uint64_t function) const {
  if (function >= names_.size() || names_[function].empty()) return std::format("func{}", function);
  const std::string_view name = names_[function];
  return without_rust_mangling(is_safe_to_demangle(name) ? llvm::demangle(name) : name);
}

std::string short_name(std::string_view name) {
  constexpr std::string_view kOperator = "operator";
  constexpr std::array<std::string_view, 3> kNoise{"(anonymous namespace)::", "__2::", " const"};
  if (name.starts_with('<') || !name.contains('(')) return std::string(name);
  std::string kept;
  int depth = 0;
  bool has_parameters = false;
  for (std::string_view rest = name; !rest.empty();) {
    const auto* noise =
        std::ranges::find_if(kNoise, [&](auto text) { return rest.starts_with(text); });
    std::size_t size = 1;
    if (noise != kNoise.end()) {
      size = noise->size();
    } else if (depth == 0 && kept.ends_with(kOperator)) {
      // Its brackets and spaces are its name.
      size = std::min(rest.starts_with(' ') ? rest.find('(') : rest.find_first_of("([", 1),
                      rest.size());
      const std::string_view symbol = rest.substr(0, size);
      kept += symbol.substr(0, std::min(symbol.find('<', symbol.starts_with('<') ? 2 : 1), size));
    } else if (std::string_view("<([").contains(rest.front())) {
      has_parameters = has_parameters || (depth == 0 && rest.front() == '(');
      ++depth;
    } else if (std::string_view(">)]").contains(rest.front())) {
      --depth;
    } else if (depth == 0 && rest.front() == ' ') {
      // What came before was the result.
      if (!has_parameters) kept.clear();
    } else if (depth == 0) {
      kept += rest.front();
    }
    rest.remove_prefix(size);
  }
  return depth == 0 && !kept.empty() ? kept : std::string(name);
}

}  // namespace drydock
