// Reading and showing text that strangers wrote.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "drydock/contract/text.h"

namespace drydock::referee {

inline constexpr std::size_t kMaxNameCharacters = 64;
inline constexpr std::size_t kMaxMessageCharacters = 400;

// One line of valid UTF-8. Control characters become spaces, stray bytes become U+FFFD, and what
// follows the first `limit` characters becomes "...".
std::string printable(std::string_view text, std::size_t limit = kMaxNameCharacters);

// The first bytes of `text` in double quotes, with all but plain ASCII written as \xNN.
std::string quote(std::string_view text);

// Output need not be text, and this way every byte can be told from JSON.
std::string latin1_to_utf8(std::string_view bytes);

// Splits at runs of white space.
std::vector<std::string_view> words_of(std::string_view text);
// Empty when there is none.
std::string_view first_word(std::string_view text);

}  // namespace drydock::referee
