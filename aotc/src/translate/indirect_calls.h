// Tables never change, so each call_indirect becomes a direct call to a dispatcher that reads a
// constant array, in place of wasm2c's tables and its comparison of hashes.
#pragma once

#include <wabt/ir.h>

#include <map>
#include <vector>

namespace drydock {

// The calls of one type through one table. Its last parameter is the index into the table.
struct Dispatcher {
  wabt::Index table;
  wabt::FuncSignature callee;
};

// Adds each dispatcher to the module as a function with no body, and returns them by index.
std::map<wabt::Index, Dispatcher> lower_indirect_calls(wabt::Module& module);

// For each table, the function in each slot, or kInvalidIndex.
std::vector<std::vector<wabt::Index>> table_contents(const wabt::Module& module);

}  // namespace drydock
