#pragma once

#include <llvm/IR/GlobalVariable.h>
#include <llvm/IR/Instruction.h>

#include <cstdint>
#include <optional>

namespace drydock {

// A load or a store of linear memory, at zext(root + addend) + offset. The sum in brackets wraps at
// 2^32, as WebAssembly's i32.add does, and the offset is added after it in 64 bits.
struct Access {
  llvm::Instruction* instruction;
  // An i32, or null where the address has another shape.
  llvm::Value* root;
  std::int64_t addend;
  std::int64_t offset;
  std::int64_t size;

  // Only a volatile access may be the one that faults.
  bool is_volatile() const { return instruction->isVolatile(); }
  void drop_volatile() const;
  void set_pointer(llvm::Value* pointer) const;
};

// Hot code declares linear memory as an array of its initial size, which tells LLVM that it
// overlaps nothing else. Null in code that never touches it.
llvm::GlobalVariable* linear_memory(llvm::Module& module);

std::optional<Access> access_of(llvm::Instruction& instruction, const llvm::Value& memory);

}  // namespace drydock
