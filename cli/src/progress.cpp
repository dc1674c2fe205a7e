#include "progress.h"

#include <unistd.h>

#include <cstdio>
#include <format>

#include "console.h"

namespace drydock::cli {
namespace {

std::string bar(double done) {
  constexpr int kWidth = 12;
  std::string cells;
  for (int i = 0; i < kWidth; ++i) cells += i + 0.5 < done * kWidth ? "█" : "░";
  return std::format("{} {:3.0f}%", cells, 100 * done);
}

}  // namespace

Progress::~Progress() {
  if (is_shown_) std::fputs("\r\033[K", stderr);
}

BuildOptions Progress::options_for(std::string name) {
  if (!is_terminal(STDERR_FILENO)) return {};
  const std::scoped_lock lock(mutex_);
  bars_.emplace_back();
  return {.progress = [this, name = std::move(name), slot = bars_.size() - 1](
                          std::string_view stage, double done) {
    const std::scoped_lock drawing(mutex_);
    bars_[slot] = std::format("{}{}{} {}  ", stage, name.empty() ? "" : " ", name, bar(done));
    draw();
  }};
}

void Progress::draw() {
  // With wrapping off, a narrow terminal cuts the line instead of scrolling.
  std::string line = "\r\033[?7l";
  for (const std::string& text : bars_) line += text;
  std::fputs((line + "\033[K\033[?7h").c_str(), stderr);
  is_shown_ = true;
}

}  // namespace drydock::cli
