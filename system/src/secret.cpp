#include "drydock/system/secret.h"

#include "drydock/system/saved_text.h"

namespace drydock {

Result<std::string> read_secret(const Path& path, std::string_view setting,
                                const std::string& code) {
  constexpr std::size_t kMostBytes = 4096;
  // Those of a bearer token, which may also end in padding.
  constexpr std::string_view kKeyCharacters =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~+/";
  constexpr const char* kHint = "Give the path of a file that has the key alone, in UTF-8.";

  const auto text = read_file(path, kMostBytes);
  if (!text) return failure(code, "Cannot read the file of " + std::string(setting), kHint);
  std::string key(trimmed(*text));
  if (text->size() > kMostBytes || key.empty() ||
      key.find_first_not_of(kKeyCharacters) <= key.find_last_not_of('='))
    return failure(code, "The file of " + std::string(setting) + " does not hold one key", kHint);
  return key;
}

}  // namespace drydock
