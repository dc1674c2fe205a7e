// What a title and a body may be.
#pragma once

#include <string>

#include "drydock/server/config.h"
#include "forum/word_list.h"
#include "refusal.h"

namespace drydock::server {

struct TextRules {
  const Config& config;
  const WordList& words;

  Answer<> check_title(std::string_view title) const;
  // Gives it as it is kept, with LF for each CRLF.
  Answer<std::string> check_body(std::string_view body) const;
};

// The same for two bodies that differ only in case, spacing and invisible characters.
std::string fingerprint_of(std::string_view body);

}  // namespace drydock::server
