#include "record_files.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <format>
#include <nlohmann/json.hpp>

namespace drydock::cli {
namespace {

using referee::GameKind;
using referee::Record;

struct Format {
  std::string_view extension;
  // Empty when it serves both.
  std::optional<GameKind> game;
  std::string (*write)(const Record&);
};

constexpr auto kFormats = std::to_array<Format>({
    {".json", {}, [](const Record& record) { return to_json(record).dump() + '\n'; }},
    {".pgn", GameKind::Chess, referee::to_pgn},
    {".kif", GameKind::Shogi, referee::to_kif},
    {".kifu", GameKind::Shogi, referee::to_kif},
    {".csa", GameKind::Shogi, referee::to_csa},
});

Result<const Format*> format_of(const Path& path, GameKind game) {
  const std::string extension = extension_of(path);
  std::string choices;
  for (const Format& format : kFormats) {
    if (format.game.value_or(game) != game) continue;
    if (format.extension == extension) return &format;
    choices.append(choices.empty() ? "" : ", ").append(format.extension);
  }
  return failure("usage",
                 std::format("{} names no format for a game of {}", shown(path), name_of(game)),
                 std::format("End it with one of {}.", choices));
}

}  // namespace

std::string extension_of(const Path& path) {
  std::string extension = path.extension();
  for (char& c : extension) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return extension;
}

Result<> check_writable(const Path& path) {
  if (std::error_code ignored; is_directory(path, ignored))
    return system_failure("write " + shown(path), EISDIR);
  if (access(absolute(path).parent_path().c_str(), W_OK) != 0)
    return system_failure("write " + shown(path));
  return {};
}

Result<> check_record_file(const Path& path, GameKind game) {
  return format_of(path, game).and_then([&](const Format*) { return check_writable(path); });
}

Result<> write_record_file(const Path& path, const Record& record) {
  return format_of(path, record.settings.game).and_then([&](const Format* format) {
    return replace_file(path, format->write(record));
  });
}

}  // namespace drydock::cli
