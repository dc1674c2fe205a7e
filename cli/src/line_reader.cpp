#include "line_reader.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include "drydock/referee/text.h"
#include "drydock/runtime/engine_process.h"
#include "drydock/system/saved_text.h"

namespace drydock::cli {

Result<std::string> LineReader::next_line() {
  while (true) {
    const std::size_t end = buffer_.find('\n', start_);
    if (end == std::string::npos && !is_at_end_) {
      if (auto filled = fill(); !filled) return std::unexpected(filled.error());
      continue;
    }
    if (start_ >= buffer_.size()) return "";
    std::string_view line = std::string_view(buffer_).substr(start_, end - start_);
    start_ += line.size() + 1;
    if (std::exchange(is_first_, false)) line = without_byte_order_mark(line);
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (!line.empty()) return std::string(line);
  }
}

Result<> LineReader::fill() {
  buffer_.erase(0, std::exchange(start_, 0));
  if (buffer_.size() > kMaxInputBytes) return input_too_long();
  pollfd input{STDIN_FILENO, POLLIN, 0};
  const auto is_ready = Cancellation().wait_for({&input, 1}, std::chrono::minutes(1));
  if (!is_ready) return std::unexpected(is_ready.error());
  if (!*is_ready) return {};

  std::array<char, 64 * kKiB> chunk;
  const ssize_t count = read(STDIN_FILENO, chunk.data(), chunk.size());
  if (count < 0) return system_failure("read standard input");
  buffer_.append(chunk.data(), count);
  is_at_end_ = count == 0;
  if (is_first_ && (buffer_.starts_with("\xff\xfe") || buffer_.starts_with("\xfe\xff")))
    return failure("bad_input", "Standard input is UTF-16", "Save the file as UTF-8.");
  return {};
}

bool LineReader::has_waiting(std::string_view word) {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  if (!is_at_end_ && poll(&input, 1, 0) > 0 && !fill()) return false;
  return std::ranges::any_of(
      std::string_view(buffer_).substr(std::min(start_, buffer_.size())) | std::views::split('\n'),
      [&](auto line) { return referee::words_of(std::string_view(line)) == std::vector{word}; });
}

bool LineReader::has_news() const {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  return start_ < buffer_.size() || poll(&input, 1, 0) != 0;
}

}  // namespace drydock::cli
