// A module around any two pieces of code, so that a mutation need not keep sizes and indices right.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "meter/code.h"

namespace drydock::fuzz {

// The first byte is the length of function 1's code, which follows. The rest is that of _start.
//
//   Types      0 () -> (), 1 (i32) -> (i32), 2 (i32, i64) -> (i64, i32)
//   Functions  One of each type, which are also the table's first three slots of four
//   Locals     Two each of i32, i64, f32, f64 and v128, which are stored in memory on return
inline std::string program_around(std::string_view bytes) {
  using browser::Code;
  using wabt::Opcode;
  using namespace std::literals;
  constexpr std::array<std::pair<ValueType, Opcode::Enum>, 5> kStores{
      {{ValueType::I32, Opcode::I32Store},
       {ValueType::I64, Opcode::I64Store},
       {ValueType::F32, Opcode::F32Store},
       {ValueType::F64, Opcode::F64Store},
       {ValueType::V128, Opcode::V128Store}}};

  const auto body = [&](std::string_view code, std::size_t parameters) {
    Code all;
    all.index(kStores.size());
    for (const auto& [type, store] : kStores)
      all.index(type == ValueType::I32 ? 2 - parameters : 2).type(type);
    // The branch makes it valid to leave values behind.
    all.op(Opcode::Block).byte(0x40).raw(code).op(Opcode::Br, 0).end();
    for (std::size_t local = 0; local < 2 * kStores.size(); ++local)
      all.i32(0).get(local).op(kStores[local / 2].second, 0).index(256 * parameters + 16 * local);
    if (parameters == 1) all.get(0);
    return all.end().bytes();
  };
  const std::size_t length = bytes.empty() ? 0 : static_cast<unsigned char>(bytes.front());
  const std::string_view code = bytes.substr(std::min(1UZ, bytes.size()));
  const std::string_view callee = code.substr(0, length);
  const std::string bodies = Code()
                                 .index(3)
                                 .sized(body(code.substr(callee.size()), 0))
                                 .sized(body(callee, 1))
                                 .sized(Code().index(0).get(1).get(0).end().bytes())
                                 .bytes();
  Code module;
  module.raw("\0asm\1\0\0\0"sv);
  module.byte(1).sized("\3\x60\0\0\x60\1\x7f\1\x7f\x60\2\x7f\x7e\2\x7e\x7f"sv);
  module.byte(3).sized("\3\0\1\2"sv);
  module.byte(4).sized("\1\x70\0\4"sv);
  module.byte(5).sized("\1\1\1\2"sv);
  module.byte(6).sized("\2\x7f\1\x41\7\x0b\x7e\1\x42\0\x0b"sv);
  module.byte(7).sized("\2\6_start\0\0\6memory\2\0"sv);
  module.byte(9).sized("\1\0\x41\0\x0b\3\0\1\2"sv);
  return module.byte(10).sized(bodies).bytes();
}

}  // namespace drydock::fuzz
