// The characters that a text may have, and how they may follow one another. A refusal starts with
// `what`, and says where the fault is.
#pragma once

#include "forum/unicode.h"
#include "refusal.h"

namespace drydock::server {

// Controls, but for LF and tab, and direction controls.
Answer<> check_controls(TextView text, std::string_view what);
// Those that emoji and some scripts are written with pass, in their places.
Answer<> check_invisibles(TextView text, std::string_view what);
Answer<> check_marks(TextView text, std::string_view what, std::int64_t most);
// Code blocks, indentation and a compiler's underlining pass.
Answer<> check_repeats(TextView text, std::string_view what, std::int64_t most);

}  // namespace drydock::server
