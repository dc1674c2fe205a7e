// Backtraces demangle through LLVM, whose library is not packaged for wasm32. The C++ library has
// the same demangler, for all but Rust's newer names.

#include <cxxabi.h>
#include <llvm/Demangle/Demangle.h>

#include <cstdlib>
#include <memory>

// NOLINTNEXTLINE(readability-identifier-naming): the name is LLVM's.
std::string llvm::demangle(std::string_view MangledName) {
  std::string name(MangledName);
  // It would take any other word for the name of a type.
  if (!name.starts_with("_Z")) return name;
  const std::unique_ptr<char, decltype(&std::free)> plain(
      abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), std::free);
  return plain ? plain.get() : name;
}
