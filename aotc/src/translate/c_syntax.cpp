#include "translate/c_syntax.h"

#include <algorithm>
#include <array>
#include <format>

namespace drydock {
namespace {

struct Spelling {
  wabt::Type::Enum type;
  std::string_view name;
  char letter;
};

const Spelling& spelling_of(wabt::Type::Enum type) {
  static constexpr auto kSpellings = std::to_array<Spelling>({
      {wabt::Type::I32, "u32", 'i'},
      {wabt::Type::I64, "u64", 'j'},
      {wabt::Type::F32, "f32", 'f'},
      {wabt::Type::F64, "f64", 'd'},
      {wabt::Type::V128, "v128", 'o'},
      {wabt::Type::FuncRef, "wasm_rt_funcref_t", 'r'},
      {wabt::Type::ExternRef, "wasm_rt_externref_t", 'e'},
  });
  return *std::ranges::find(kSpellings, type, &Spelling::type);
}

}  // namespace

std::string c_letters(const wabt::TypeVector& types) {
  std::string letters;
  for (const wabt::Type type : types) letters += spelling_of(type).letter;
  return letters;
}

std::string c_type(const wabt::TypeVector& types) {
  if (types.empty()) return "void";
  if (types.size() == 1) return std::string(spelling_of(types.front()).name);
  return "struct wasm_multi_" + c_letters(types);
}

std::string argument_names(std::size_t count) {
  std::string names;
  for (std::size_t i = 0; i < count; ++i) names += std::format("{}a{}", i == 0 ? "" : ", ", i);
  return names;
}

std::string c_parameters(const wabt::TypeVector& types) {
  std::string list;
  for (std::size_t i = 0; i < types.size(); ++i)
    list += std::format("{}{} a{}", i == 0 ? "" : ", ", spelling_of(types[i]).name, i);
  return list;
}

std::string c_bytes(std::string_view bytes) {
  std::string literal = "\"";
  for (const char byte : bytes)
    literal += std::format("\\x{:02x}", static_cast<unsigned char>(byte));
  return literal + '"';
}

}  // namespace drydock
