// Validates function bodies, holds them to the limits on control structure, and weighs them.
#pragma once

#include <wabt/type-checker.h>

#include <chrono>
#include <map>
#include <string>

#include "admission/declarations.h"
#include "admission/instruction.h"

namespace drydock {

class BodyChecker {
 public:
  // `started` is the thread's CPU time when the whole check began.
  BodyChecker(Module& module, const Declarations& declarations, std::chrono::nanoseconds started);

  // Consumes the locals and code of `function`, and sets its weight.
  void check(Reader& reader, Function& function);

 private:
  struct Signature {
    wabt::TypeVector params;
    wabt::TypeVector results;
  };

  void read_locals(Reader& reader, const Signature& signature);
  wabt::Result check_instruction();
  wabt::Result check_control();
  wabt::Result check_variable();
  wabt::Result check_memory();
  wabt::Result check_reference();
  wabt::Result open_block();
  wabt::Result check_branch_table();
  wabt::Result check_indirect_call();
  const wabt::Limits& memory() const;
  void require_data_segment() const;
  void watch_the_clock();

  Module& module_;
  const Declarations& declarations_;
  std::chrono::nanoseconds started_;
  std::vector<Signature> signatures_;
  std::map<wabt::Index, wabt::TypeChecker::FuncType> no_concrete_types_;
  wabt::TypeChecker types_;
  wabt::Limits limits_;
  std::string type_error_;
  wabt::TypeVector locals_;
  Instruction instruction_;
  // The function's own block is one of these.
  std::uint32_t open_blocks_ = 0;
  std::uint32_t instructions_ = 0;
};

std::chrono::nanoseconds thread_cpu_time();

}  // namespace drydock
