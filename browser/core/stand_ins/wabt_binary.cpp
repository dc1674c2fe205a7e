// Admission reads through wabt, whose library is not packaged for wasm32. These are the few of its
// functions that admission calls, over wabt's own table of opcodes.

#include <wabt/leb128.h>
#include <wabt/opcode.h>
#include <wabt/utf8.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
#include <type_traits>

// NOLINTBEGIN(readability-identifier-naming, modernize-avoid-c-arrays): the names are wabt's.
std::uint32_t WabtOpcodeCodeTable[WABT_OPCODE_CODE_TABLE_SIZE];

namespace wabt {

Opcode::Info Opcode::infos_[] = {
#define WABT_OPCODE(result, result2, param1, param2, param3, size, prefix, code, Name, text, _) \
  {text,                                                                                        \
   "",                                                                                          \
   Type::result,                                                                                \
   Type::result2,                                                                               \
   {Type::param1, Type::param2, Type::param3},                                                  \
   size,                                                                                        \
   prefix,                                                                                      \
   code,                                                                                        \
   (prefix) << MAX_OPCODE_BITS | (code)},
#include <wabt/opcode.def>
#undef WABT_OPCODE
    {"", "", Type::Void, Type::Void, {Type::Void, Type::Void, Type::Void}, 0, 0, 0, 0}};

Opcode::Info Opcode::GetInfo() const { return infos_[std::min(enum_, Invalid)]; }

namespace {

[[maybe_unused]] const bool kCodesAreIndexed = [] {
  for (std::uint32_t i = 0; i < Opcode::Invalid; ++i) {
    const Opcode opcode = static_cast<Opcode::Enum>(i);
    WabtOpcodeCodeTable[opcode.GetPrefix() << MAX_OPCODE_BITS | opcode.GetCode()] = i;
  }
  return true;
}();

// Returns the number of bytes read, or 0 when they spell no Integer.
template <typename Integer>
std::size_t read_leb(const std::uint8_t* start, const std::uint8_t* end,
                     std::make_unsigned_t<Integer>* result) {
  constexpr int kBits = std::numeric_limits<std::make_unsigned_t<Integer>>::digits;
  __int128 value = 0;
  for (int size = 0; size * 7 < kBits && start + size != end;) {
    const std::uint8_t byte = start[size];
    value |= static_cast<__int128>(byte & 0x7f) << 7 * size++;
    if (byte & 0x80) continue;
    if (std::is_signed_v<Integer> && byte & 0x40) value -= static_cast<__int128>(1) << 7 * size;
    *result = static_cast<Integer>(value);
    return static_cast<Integer>(value) == value ? size : 0;
  }
  return 0;
}

}  // namespace

std::size_t ReadU32Leb128(const std::uint8_t* p, const std::uint8_t* end,
                          std::uint32_t* out_value) {
  return read_leb<std::uint32_t>(p, end, out_value);
}

std::size_t ReadS32Leb128(const std::uint8_t* p, const std::uint8_t* end,
                          std::uint32_t* out_value) {
  return read_leb<std::int32_t>(p, end, out_value);
}

std::size_t ReadS64Leb128(const std::uint8_t* p, const std::uint8_t* end,
                          std::uint64_t* out_value) {
  return read_leb<std::int64_t>(p, end, out_value);
}

bool IsValidUtf8(const char* s, std::size_t length) {
  constexpr std::uint32_t kLeastOfSize[] = {0, 0, 0x80, 0x800, 0x1'0000};
  for (const char* const end = s + length; s != end;) {
    const auto first = static_cast<std::uint8_t>(*s++);
    const int size = std::countl_one(first);
    if (size == 0) continue;
    if (size == 1 || size > 4 || end - s < size - 1) return false;
    std::uint32_t point = first & 0x7f >> size;
    for (int i = 1; i < size; ++i, ++s) {
      if ((*s & 0xc0) != 0x80) return false;
      point = point << 6 | (*s & 0x3f);
    }
    if (point < kLeastOfSize[size] || point > 0x10'ffff || point >> 11 == 0x1b) return false;
  }
  return true;
}

}  // namespace wabt
// NOLINTEND(readability-identifier-naming, modernize-avoid-c-arrays)
