// Runs wasm2c for its prelude and its function bodies. What it would write to set up an instance
// is left out: data, tables and globals are known now, and support.c needs only their values.
#pragma once

#include <wabt/ir.h>

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace drydock {

// Reads and validates an instrumented module.
std::unique_ptr<wabt::Module> read_instrumented(std::string_view wasm);

// A function's name without wabt's '$'.
inline std::string_view name_of(const wabt::Func& function) {
  return std::string_view(function.name).substr(1);
}

// Calls `visit` with each list of instructions in `body`, the inner ones first.
void visit_lists(wabt::ExprList& body, const std::function<void(wabt::ExprList&)>& visit);

// The value of an instrumented module's constant expression, which is a single instruction.
const wabt::Const& constant_in(const wabt::ExprList& expression);

// Adds a function that wasm2c can write calls to, and whose C we write ourselves.
wabt::Index add_stub(wabt::Module& module, std::string_view name, wabt::FuncSignature signature);

struct Wasm2cOutput {
  std::string prelude;
  // By function index; empty for imports.
  std::vector<std::string> functions;
};

// In the output the module is `w2c_m`, function NAME is `w2c_m_NAME` and global N is `w2c_gN`.
// It has no local.tee.
Wasm2cOutput run_wasm2c(wabt::Module& module);

}  // namespace drydock
