#include "drafts.h"

#include <cstdio>

#include "drydock/contract/limits.h"
#include "drydock/system/cancellation.h"
#include "drydock/system/file.h"

namespace drydock::cli {
namespace {

// More than any arena takes.
constexpr std::size_t kMostBodyBytes = 128 * kKiB;

// It may be a socket, which /dev/stdin cannot open.
Result<std::string> standard_input() {
  std::string bytes(kMostBodyBytes + 1, '\0');
  bytes.resize(std::fread(bytes.data(), 1, bytes.size(), stdin));
  if (is_interrupted()) return interruption();
  if (std::ferror(stdin) != 0) return system_failure("read standard input");
  return bytes;
}

Result<std::string> body_of(const ForumArguments& given) {
  if (given.body) return server::saved_text(*given.body, "The body");
  if (!given.body_file)
    return failure("usage", "The post has no text", "Give --body or --body-file.");
  const bool is_piped = *given.body_file == "-";
  const std::string name = is_piped ? "Standard input" : shown(*given.body_file);
  return (is_piped ? standard_input() : read_file(*given.body_file, kMostBodyBytes))
      .and_then([&](const std::string& bytes) -> Result<std::string> {
        if (bytes.size() <= kMostBodyBytes) return server::saved_text(bytes, name);
        return failure("body_too_long", name + " is far longer than a post", "Shorten it.");
      });
}

}  // namespace

Result<server::Draft> draft_of(const ForumArguments& given) {
  return server::saved_text(given.title, "The title").and_then([&](const std::string& title) {
    return body_of(given).transform([&](const std::string& body) {
      return server::Draft{
          .thread = given.action == "reply" ? std::optional(given.id) : std::nullopt,
          .category = given.category,
          .title = title,
          .body = body,
          .engine = given.engine,
          .game = given.game,
          .wasm_sha256 = given.wasm_sha256,
          .consent = std::string(given.consents ? server::kConsent : "")};
    });
  });
}

}  // namespace drydock::cli
