#pragma once

#include <string_view>
#include <utility>
#include <vector>

namespace drydock::match {

// The text of each opening, found without reading any move, and the header if the book is a table.
std::pair<std::vector<std::string_view>, std::string_view> split_book(std::string_view text);

// Empty when the table has no such column.
std::string_view cell_named(std::string_view name, std::string_view header, std::string_view row);

}  // namespace drydock::match
