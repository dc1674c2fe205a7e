// Text as people save it: gzipped or not, with a BOM or not.
#pragma once

#include <functional>
#include <string_view>

#include "drydock/system/file.h"

namespace drydock::match {

// Hands over the text piece by piece, in whole lines. `code` is for the errors of its content.
Result<> read_text(const Path& path, const std::string& code,
                   const std::function<Result<>(std::string_view)>& take);

// Takes the first line off `text`, and returns it with no blanks at its ends.
std::string_view take_line(std::string_view& text);

// `error`, with the place at its front.
Error located(const Path& path, std::size_t line, Error error);

}  // namespace drydock::match
