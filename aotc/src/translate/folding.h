#pragma once

#include <string>
#include <string_view>

namespace drydock {

// wasm2c writes a statement for each instruction, through a variable for each place on the operand
// stack. This folds the statements that only compute into the ones that use their values, which
// halves the time that clang takes to read a function, and puts each branch hint inside its `if`.
// The function must have no local.tee, which wasm2c writes as it does local.set.
std::string fold_statements(std::string_view function);

}  // namespace drydock
