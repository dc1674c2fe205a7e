// Each target takes any bytes, aborts if a promise is broken, and returns whether they were
// accepted.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <print>
#include <source_location>
#include <string_view>

#include "drydock/referee/text.h"

namespace drydock::fuzz {

bool admission(std::string_view bytes);
bool books(std::string_view bytes);
bool channel(std::string_view bytes);
bool engine_output(std::string_view bytes);
bool meter(std::string_view bytes);
bool wasi(std::string_view bytes);

inline void promise(bool is_kept, std::string_view detail = "",
                    std::source_location place = std::source_location::current()) {
  if (is_kept) return;
  std::println(stderr, "{}:{}: a promise is broken. {}", place.file_name(), place.line(), detail);
  std::abort();
}

// One line of UTF-8 that cannot drive a terminal.
inline bool is_printable(std::string_view text) {
  return referee::printable(text, text.size()) == text;
}

}  // namespace drydock::fuzz
