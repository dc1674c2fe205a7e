#include "text_file.h"

#include <zlib.h>

#include <algorithm>
#include <format>
#include <memory>

#include "drydock/contract/text.h"
#include "drydock/system/cancellation.h"
#include "drydock/system/saved_text.h"

namespace drydock::match {
namespace {

constexpr unsigned kPieceBytes = 128 * kKiB;
constexpr std::size_t kLongestLine = 16 * kMiB;

// A carriage return that comes last may yet have its line feed.
void end_lines_with_line_feeds(std::string& text) {
  for (std::size_t at = text.find('\r'); at < text.size() - 1 && !text.empty();
       at = text.find('\r', at + 1))
    if (text[at + 1] != '\n' && text[at + 1] != '\r') text[at] = '\n';
}

}  // namespace

Result<> read_text(const Path& path, const std::string& code,
                   const std::function<Result<>(std::string_view)>& take) {
  const auto refuse = [&](std::string_view problem) {
    return failure(code, std::format("{} {}", shown(path), problem),
                   "It must be UTF-8 text, which may be gzipped.");
  };
  const std::unique_ptr<gzFile_s, decltype(&gzclose)> file(gzopen(path.c_str(), "rbe"), gzclose);
  if (!file) return system_failure("read " + shown(path));
  std::string text;
  for (int count = 1; count != 0;) {
    const std::size_t kept = text.size();
    text.resize(kept + kPieceBytes);
    count = gzread(file.get(), &text[kept], kPieceBytes);
    int status = Z_OK;
    gzerror(file.get(), &status);
    if (status == Z_ERRNO) return system_failure("read " + shown(path));
    if (status != Z_OK) return refuse("is damaged, or cut short");
    if (is_interrupted()) return interruption();
    text.resize(kept + count);
    if (text.contains('\0')) return refuse("is not text, or is UTF-16");
    end_lines_with_line_feeds(text);
    const std::size_t whole = count == 0 ? text.size() : text.rfind('\n') + 1;
    if (text.size() - whole > kLongestLine)
      return refuse("has a line of over " + size_text(kLongestLine));
    if (auto taken = take(std::string_view(text).substr(0, whole)); !taken) return taken;
    text.erase(0, whole);
  }
  return {};
}

// Files that were joined have a BOM in the middle, so any line may.
std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  return trimmed(line);
}

Error located(const Path& path, std::size_t line, Error error) {
  error.message = std::format("{}, line {}: {}", shown(path), line, error.message);
  return error;
}

}  // namespace drydock::match
