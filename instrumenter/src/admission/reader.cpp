#include "admission/reader.h"

#include <wabt/leb128.h>
#include <wabt/utf8.h>

#include <format>

namespace drydock {

template <typename T>
T Reader::leb(std::size_t (*decode)(const std::uint8_t*, const std::uint8_t*, T*)) {
  peek();
  const auto* data = reinterpret_cast<const std::uint8_t*>(file_.data());
  T value = 0;
  const std::size_t size = decode(data + offset_, data + end_, &value);
  if (size == 0) refuse_invalid("an integer is cut short or too large");
  offset_ += size;
  return value;
}

std::string_view Reader::bytes(std::size_t count) {
  if (count > remaining()) refuse_invalid("it ends too early");
  offset_ += count;
  return since(offset_ - count);
}

std::uint32_t Reader::u32() { return peek() < 0x80 ? byte() : leb(wabt::ReadU32Leb128); }

std::int32_t Reader::s32() { return static_cast<std::int32_t>(leb(wabt::ReadS32Leb128)); }

std::int64_t Reader::s64() { return static_cast<std::int64_t>(leb(wabt::ReadS64Leb128)); }

std::int64_t Reader::s33() {
  const std::size_t start = offset_;
  const std::int64_t value = s64();
  if (offset_ - start > 5) refuse_invalid("an integer is too long");
  return value;
}

std::uint32_t Reader::length() {
  const std::uint32_t value = u32();
  if (value > remaining())
    refuse_invalid(std::format("it is cut short, with a length of {} where {} bytes are left",
                               value, remaining()));
  return value;
}

std::string_view Reader::name() {
  const std::string_view text = bytes(length());
  if (!wabt::IsValidUtf8(text.data(), text.size())) refuse_invalid("a name is not UTF-8");
  return text;
}

ValueType Reader::value_type() {
  const std::uint8_t code = peek();
  return code >= 0x7b && code <= 0x7f ? ValueType{byte()} : reference_type();
}

ValueType Reader::reference_type() {
  const std::uint8_t code = byte();
  if (code == 0x70 || code == 0x6f) return ValueType{code};
  if (code == 0x69 || code == 0x74) refuse_feature(Feature::Exceptions, "the type exnref");
  if (code >= 0x63 && code <= 0x75)
    refuse_feature(Feature::Gc, std::format("the reference type {:#04x}", code));
  refuse_invalid(std::format("{:#04x} is not a type that can stand here", code));
}

}  // namespace drydock
