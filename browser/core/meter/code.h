// Writes the values and instructions of WebAssembly's binary format.
#pragma once

#include <wabt/opcode.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "drydock/instrumenter/module.h"

namespace drydock::browser {

class Code {
 public:
  Code& raw(std::string_view bytes) {
    bytes_ += bytes;
    return *this;
  }

  Code& byte(std::uint8_t value) {
    bytes_ += static_cast<char>(value);
    return *this;
  }

  Code& type(ValueType type) { return byte(static_cast<std::uint8_t>(type)); }

  Code& index(std::size_t value) {
    for (; value >= 0x80; value >>= 7) byte(value | 0x80);
    return byte(value);
  }

  Code& integer(std::int64_t value) {
    for (; value < -0x40 || value >= 0x40; value >>= 7) byte(value | 0x80);
    return byte(value & 0x7f);
  }

  Code& sized(std::string_view bytes) { return index(bytes.size()).raw(bytes); }

  Code& op(wabt::Opcode opcode) {
    if (opcode.HasPrefix()) return byte(opcode.GetPrefix()).index(opcode.GetCode());
    return byte(opcode.GetCode());
  }

  Code& op(wabt::Opcode opcode, std::size_t immediate) { return op(opcode).index(immediate); }
  Code& i32(std::int32_t value) { return op(wabt::Opcode::I32Const).integer(value); }
  Code& i64(std::int64_t value) { return op(wabt::Opcode::I64Const).integer(value); }
  Code& get(std::size_t local) { return op(wabt::Opcode::LocalGet, local); }
  Code& set(std::size_t local) { return op(wabt::Opcode::LocalSet, local); }
  Code& tee(std::size_t local) { return op(wabt::Opcode::LocalTee, local); }
  Code& call(std::size_t function) { return op(wabt::Opcode::Call, function); }
  Code& end() { return op(wabt::Opcode::End); }

  const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
};

}  // namespace drydock::browser
