#pragma once

#include <string>

#include "drydock/contract/error.h"

namespace drydock::cli {

// Standard input. Lines are read as they are needed, so a person can talk to an engine.
class LineReader {
 public:
  // The next one that is not empty. Empty at the end of the input.
  Result<std::string> next_line();
  // Whether more has come, or the end.
  bool has_news() const;
  // Whether a line that is just `word` has come, however many are ahead of it.
  bool has_waiting(std::string_view word);

 private:
  Result<> fill();

  std::string buffer_;
  std::size_t start_ = 0;
  bool is_first_ = true;
  bool is_at_end_ = false;
};

}  // namespace drydock::cli
