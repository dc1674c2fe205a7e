// Plain values as bytes, for our own processes on one machine to hand each other.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace drydock {

template <typename T>
  requires std::is_trivially_copyable_v<T>
std::string bytes_of(std::span<T> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

template <typename T>
std::string bytes_of(const T& value) {
  return bytes_of(std::span(&value, 1));
}

template <typename T>
  requires std::is_trivially_copyable_v<T>
T value_of(std::string_view bytes) {
  T value{};
  bytes.copy(reinterpret_cast<char*>(&value), sizeof value);
  return value;
}

// As many whole values as there are.
template <typename T>
  requires std::is_trivially_copyable_v<T>
std::vector<T> array_of(std::string_view bytes) {
  std::vector<T> values(bytes.size() / sizeof(T));
  bytes.copy(reinterpret_cast<char*>(values.data()), values.size() * sizeof(T));
  return values;
}

}  // namespace drydock
