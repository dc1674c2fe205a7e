#include "console.h"

#include <unistd.h>

#include <cstdio>
#include <format>
#include <ranges>
#include <utility>

#include "drydock/referee/text.h"
#include "drydock/system/environment.h"
#include "drydock/system/file.h"

namespace drydock::cli {
namespace {

void put(std::FILE* stream, std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stream);
  std::fflush(stream);
}

// JSON escapes only the first 32 controls, and a terminal obeys U+0080 to U+009F too.
std::string without_controls(std::string_view json) {
  std::string safe;
  for (const unsigned char byte : json) {
    const bool is_control = byte >= 0x80 && byte <= 0x9F && safe.ends_with('\xC2');
    if (is_control)
      safe.replace(safe.size() - 1, 1, std::format("\\u{:04x}", byte));
    else
      safe += static_cast<char>(byte);
  }
  return safe;
}

std::string docs_for(std::string_view code) {
  if (code == "engine_failed") return "docs/diagnosis.md";
  return code.starts_with("rejected_") ? "docs/contract.md#admission" : "docs/commands.md#errors";
}

}  // namespace

bool is_terminal(int descriptor) {
  return isatty(descriptor) == 1 && from_environment("TERM") != "dumb";
}

bool Console::is_live() const { return !wants_json_ && is_terminal(STDOUT_FILENO); }

bool Console::has_colour() const { return is_live() && !from_environment("NO_COLOR"); }

std::string Console::styled(Style style, std::string_view text) const {
  if (!has_colour()) return std::string(text);
  return std::format("\033[{}m{}\033[0m", std::to_underlying(style), text);
}

void Console::text(std::string_view text) const {
  if (!wants_json_) put(stdout, text);
}

void Console::line(std::string_view text) const { this->text(std::string(text) + '\n'); }

void Console::json(const Json& value) const {
  if (wants_json_)
    put(stdout,
        without_controls(value.dump(-1, ' ', false, Json::error_handler_t::replace)) + '\n');
}

void Console::error(const Error& error) const {
  Json report = beside_error_;
  report.update({{"ok", false},
                 {"error",
                  {{"code", error.code},
                   {"message", error.message},
                   {"hint", error.hint},
                   {"docs", docs_for(error.code)}}}});
  json(report);
  if (!wants_json_ || std::ferror(stdout))
    put(stderr, std::format("drydock: {}{} {} [{}]\n", error.message,
                            error.message.ends_with('.') ? "" : ".", error.hint, error.code));
}

Result<> Console::flush() {
  if (std::fflush(stdout) == 0 && !std::ferror(stdout)) return {};
  return failure("output_failed", "Cannot write to standard output",
                 "Check that its disk has room.");
}

std::string text_at(const Json& json, const std::string& pointer) {
  const Json::json_pointer place(pointer);
  if (!json.contains(place) || !json[place].is_string()) return "";
  return referee::printable(json[place].get<std::string>(), referee::kMaxMessageCharacters);
}

std::string harmless(std::string_view text) {
  std::string safe;
  for (const auto range : text | std::views::split('\n')) {
    std::string_view line(range);
    if (line.ends_with('\r')) line.remove_suffix(1);
    safe += referee::printable(line, line.size()) + '\n';
  }
  if (text.ends_with('\n')) safe.pop_back();
  return safe;
}

}  // namespace drydock::cli
