// From a post as it is sent to a post as it is kept.
#pragma once

#include "drydock/server/forum.h"
#include "forum/text_rules.h"
#include "forum/threads.h"

namespace drydock::server {

Answer<> check_category(std::string_view category);

// Applies the rules of text, and finds the engine and the game that it points at.
Answer<Content> content_of(Sql& sql, const TextRules& rules, const Draft& draft, bool has_title);

}  // namespace drydock::server
