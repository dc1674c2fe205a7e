// drydock pow and drydock sign, for authors who register with curl.

#include "credentials.h"

#include <print>

#include "drydock/referee/text.h"
#include "drydock/server/identity.h"
#include "drydock/system/saved_text.h"
#include "engines.h"

namespace drydock::cli {
namespace {

using server::AuthorKey;

constexpr const char* kUsualKeyFile = "author.key";
constexpr std::size_t kMaxKeyBytes = 64 * kKiB;
// More could not be expected of a billion counters.
constexpr int kMostBits = 30;

Result<AuthorKey> load_or_make_key(const Path& path, bool may_make) {
  if (std::error_code ignored; !may_make || exists(symlink_status(path, ignored)))
    return read_file(path, kMaxKeyBytes).and_then(AuthorKey::from_jwk);
  AuthorKey key = AuthorKey::generate();
  return replace_file_durably(path, key.jwk()).transform([&] {
    std::println(stderr, "Made a new author key in {}. Keep it: it is who you are.", shown(path));
    return key;
  });
}

void show_header(const Console& console, const char* name, const std::string& value) {
  console.line(value);
  console.json({{"ok", true}, {"header", name}, {"value", value}});
}

}  // namespace

Result<std::string> proof_of_work(const server::Client& arena, bool is_challenge_only) {
  return arena.get("/api/pow").and_then([&](Json reply) -> Result<std::string> {
    if (!reply["challenge"].is_string() || !reply["bits"].is_number_unsigned() ||
        reply["bits"] > kMostBits)
      return failure("bad_reply", arena.url() + " gave no challenge that can be solved",
                     "Check --server.");
    const std::string challenge = referee::printable(reply["challenge"].get<std::string>(), kKiB);
    return is_challenge_only ? challenge : server::solve_challenge(challenge, reply["bits"]);
  });
}

Result<AuthorKey> existing_key(const Arguments& arguments) {
  const Path path = arguments.entry.key.value_or(kUsualKeyFile);
  if (std::error_code ignored; !exists(path, ignored))
    return failure(
        "bad_key", "There is no author key in " + shown(path),
        "Give --key the file that you registered with. `drydock register --author` makes one.");
  return load_or_make_key(path, false);
}

Result<std::string> author_signature(const Arguments& arguments, const Engine& engine,
                                     const std::string& pow) {
  const EntryArguments& entry = arguments.entry;
  // A new key could own no parent, so a missing file is a mistake.
  return load_or_make_key(entry.key.value_or(kUsualKeyFile), !entry.parent)
      .transform([&](const AuthorKey& key) {
        return key.sign(server::registration_text(
            *arguments.game, entry.name, worker::EngineRef::of(engine), pow, entry.parent));
      });
}

Result<> pow(const Arguments& arguments, const Console& console) {
  return server::Client::to(arguments.entry.server)
      .and_then([&](const server::Client& arena) {
        return proof_of_work(arena, arguments.entry.is_challenge_only);
      })
      .transform(
          [&](const std::string& value) { show_header(console, server::kPowHeader, value); });
}

Result<> sign(const Arguments& arguments, const Console& console) {
  if (trimmed(arguments.entry.pow).empty())
    return failure("usage", "--pow is empty", "Give it what `drydock pow` prints.");
  return read_engine(arguments.engine, arguments.game)
      .and_then([&](const Engine& engine) {
        return author_signature(arguments, engine, arguments.entry.pow);
      })
      .transform(
          [&](const std::string& value) { show_header(console, server::kAuthorHeader, value); });
}

}  // namespace drydock::cli
