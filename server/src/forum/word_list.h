// The words and phrases that the operators refuse in posts.
#pragma once

#include <set>

#include "drydock/contract/error.h"
#include "forum/unicode.h"

namespace drydock::server {

class WordList {
 public:
  // A file with an entry on each line. With no path, the list is empty.
  static Result<WordList> load(const std::string& path);

  // The first entry in `text`, which is folded. In a script with spaces it must stand as a word.
  std::optional<std::string> find_in(TextView text) const;

 private:
  std::set<Text, std::less<>> entries_;
};

}  // namespace drydock::server
