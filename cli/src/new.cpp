// drydock new: a folder with a starter's source, ready to build.

#include <format>

#include "commands.h"
#include "drydock/system/installation.h"

namespace drydock::cli {
namespace {

namespace fs = std::filesystem;

// So that the starter builds with no compiler but the one that Drydock brought.
Result<> name_toolchain(const Path& makefile) {
  constexpr std::string_view kPlaceholder = "@TOOLCHAIN@";
  std::string folder;
  for (const char c : toolchain_folder().native()) {
    // As make needs them.
    if (c == '$') folder += '$';
    if (c == '#') folder += '\\';
    folder += c;
  }
  return read_file(makefile, kMiB).and_then([&](std::string text) {
    for (std::size_t at = 0; (at = text.find(kPlaceholder, at)) != std::string::npos;
         at += folder.size())
      text.replace(at, kPlaceholder.size(), folder);
    return write_file(makefile, text);
  });
}

}  // namespace

Result<> start_project(const Arguments& arguments, const Console& console) {
  const Path folder = arguments.output;
  if (folder.empty())
    return failure("usage", "The folder has no name", "See `drydock new --help`.");
  const std::string_view game = name_of(arguments.game.value());
  const Path source = shared_data("templates") / std::format("{}-{}", game, arguments.language);
  std::error_code error;
  // A clone of an empty repository is a usual place to start.
  for (const Path& entry : entries_of(folder))
    if (entry.filename() != ".git")
      return failure("folder_not_empty", std::format("{} is not empty", shown(folder)),
                     "Name a new folder.");
  fs::create_directories(folder, error);
  if (!error) fs::copy(source, folder, fs::copy_options::recursive, error);
  if (error) return system_failure("write " + shown(folder), error.value());
  if (auto named = name_toolchain(folder / "Makefile"); !named) return named;

  console.line(
      std::format("Made a {} engine in {}. There, try:\n\n  make\n"
                  "  drydock check engine.wasm --game {}\n  drydock play engine.wasm",
                  game, shown(folder), game));
  Json files = Json::array();
  for (const auto& entry : fs::recursive_directory_iterator(source))
    if (entry.is_regular_file()) files.push_back(entry.path().lexically_relative(source).native());
  std::ranges::sort(files.get_ref<Json::array_t&>());
  console.json({{"ok", true}, {"folder", folder.native()}, {"files", files}});
  return {};
}

}  // namespace drydock::cli
