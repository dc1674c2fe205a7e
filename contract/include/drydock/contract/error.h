#pragma once

#include <expected>
#include <string>
#include <utility>

namespace drydock {

// A failure as users see it. Programs branch on `code`; `message` and `hint` are one line each.
struct Error {
  std::string code;
  std::string message;
  std::string hint;
};

template <typename T = void>
using Result = std::expected<T, Error>;

inline std::unexpected<Error> failure(std::string code, std::string message, std::string hint) {
  return std::unexpected(Error{std::move(code), std::move(message), std::move(hint)});
}

}  // namespace drydock
