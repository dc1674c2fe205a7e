// Reads the values of the binary format, exactly as WebAssembly 2.0 spells them, or refuses.
#pragma once

#include <cstdint>
#include <string_view>

#include "admission/refusal.h"
#include "drydock/instrumenter/module.h"

namespace drydock {

class Reader {
 public:
  explicit Reader(std::string_view file) : file_(file), end_(file.size()) {}
  Reader(std::string_view file, const Function& function)
      : file_(file), offset_(function.offset), end_(offset_ + function.size) {}

  std::size_t offset() const { return offset_; }
  std::size_t remaining() const { return end_ - offset_; }
  std::string_view since(std::size_t start) const { return file_.substr(start, offset_ - start); }

  // A fault in code is reported where its instruction starts.
  void mark() { mark_ = offset_; }
  std::size_t marked() const { return mark_; }

  std::uint8_t peek() const {
    if (offset_ == end_) refuse_invalid("it ends too early");
    return static_cast<std::uint8_t>(file_[offset_]);
  }

  std::uint8_t byte() {
    const std::uint8_t value = peek();
    ++offset_;
    return value;
  }

  std::string_view bytes(std::size_t count);
  std::uint32_t u32();
  std::int32_t s32();
  std::int64_t s33();
  std::int64_t s64();
  // The length of a list or a string, which cannot be more than the bytes that are left.
  std::uint32_t length();
  std::string_view name();
  ValueType value_type();
  ValueType reference_type();

  // At the start of a function that has been admitted.
  void skip_locals() {
    for (std::uint32_t groups = length(); groups > 0; --groups) {
      u32();
      value_type();
    }
  }

  // Reads a size, and has `read` consume exactly that many bytes.
  void sized(const auto& read) {
    const std::size_t size = length();
    const std::size_t outer_end = end_;
    end_ = offset_ + size;
    read();
    if (remaining() != 0) refuse_invalid("a section or function is longer than its contents");
    end_ = outer_end;
  }

 private:
  template <typename T>
  T leb(std::size_t (*decode)(const std::uint8_t*, const std::uint8_t*, T*));

  std::string_view file_;
  std::size_t offset_ = 0;
  std::size_t end_;
  std::size_t mark_ = 0;
};

}  // namespace drydock
