// The code that passes work on. Binaryen's C API cannot change a function's signature, so the
// signatures are held here, and the bodies are Binaryen's.
#pragma once

#include <array>
#include <deque>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "drydock/instrumenter/module.h"
#include "ir/builder.h"

namespace drydock {

inline constexpr const char* kMarkerFunction = "price";
inline constexpr std::string_view kImportPrefix = "wasi_";
// What Binaryen calls the memory that priced code imports.
inline constexpr const char* kMemoryName = "mimport$0";

struct Routine {
  std::string name;
  Type results = BinaryenTypeNone();
  // Locals are renumbered when the module is written, so any of them can be a parameter.
  std::vector<Type> locals = {};
  std::vector<BinaryenIndex> params = {};
  Expression body = nullptr;
  // What a call to it adds to the call depth.
  std::uint32_t weight = 0;
  // How much of a profile's counts are its own.
  double heat = 0;
  // Locals from here on were added by Binaryen's reader, to hold values across statements.
  BinaryenIndex first_scratch = 0;
  std::map<Type, Local> temporaries = {};
  // Its index in the submitted module, unless it is ours.
  std::optional<std::uint32_t> submitted = {};

  Local add_local(Type type);
  Local add_param(Type type);
  // For a value that is read again before anything else runs.
  Local temporary(Type type);
};

class Program {
 public:
  // Reads the priced code of `admitted`, leaving out functions that nothing can call.
  Program(const Module& admitted, bool marks_heavy);

  Routine* find(std::string_view name) const;
  // The routine that a direct call goes to; null for a marker, an import or a helper.
  Routine* callee_of(Expression call) const { return find(BinaryenCallGetTarget(call)); }
  // The host calls this one, so it keeps its signature.
  bool is_entry(const Routine& routine) const { return &routine == &routines.back(); }

  const Module& module;
  Builder build;
  // Callees come before their callers, as far as recursion allows.
  std::deque<Routine> routines;
  // Functions that passes add, which are not instrumented themselves.
  std::vector<Routine> helpers;
  // For each of the module's table slots, the routine in it, or "".
  std::vector<std::string> slots;
  // With a profile: how often each `if` and `br_if` found its condition false, and true.
  std::unordered_map<Expression, std::array<double, 2>> outcomes;

 private:
  void load(std::uint32_t function);
  void add_forwarder(std::string name, std::uint32_t type, const std::string& target,
                     std::uint32_t weight);
  void add(Routine routine);

  std::unique_ptr<wasm::Module, void (*)(BinaryenModuleRef)> owner_;
  std::unordered_map<std::string_view, Routine*> by_name_;
  std::unordered_map<std::string_view, std::uint32_t> index_by_priced_name_;
  std::vector<bool> is_loaded_;
};

BinaryenFeatures allowed_features();

}  // namespace drydock
