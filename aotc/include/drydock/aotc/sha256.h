#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace drydock {

inline constexpr std::size_t kSha256Digits = 64;

// In lower-case hexadecimal.
std::string sha256(std::string_view bytes);

}  // namespace drydock
