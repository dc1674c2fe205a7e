#pragma once

#include <string_view>
#include <vector>

namespace drydock::match {

// The text of each opening, whichever form the book has.
std::vector<std::string_view> split_book(std::string_view text);

}  // namespace drydock::match
