#include "flame_graph.h"

#include <algorithm>
#include <format>
#include <ranges>

#include "drydock/contract/text.h"
#include "record_files.h"

namespace drydock::cli {
namespace {

// A frame that is a link to itself zooms in, so the page needs no script.
constexpr std::string_view kPageStyle = R"(
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
body { margin: 1.5rem }
h1 { font-size: 1.3rem; margin: 0 0 .25rem }
p { margin: 0 }
main { margin: 1.25rem 0 }
main div { display: flex; flex-basis: 0; min-width: 0 }
.frame { flex-direction: column; scroll-margin-top: 100vh }
.frame > div { flex: none }
.frame > a { margin: 0 1px 1px 0; text-indent: 4px; border-radius: 3px; overflow: hidden;
  white-space: nowrap; text-overflow: ellipsis; text-decoration: none; font: 12px/22px monospace;
  color: #1d1206; background: oklch(82% .12 var(--hue)) }
.frame > a:hover, .frame > a:focus-visible { filter: brightness(1.12) }
.frame:has(:target) > a { opacity: .5 }
.frame > div:has(:target) > :not(:target, :has(:target)) { display: none }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .1rem .75rem; text-align: right; white-space: nowrap }
tr > :last-child { text-align: left; white-space: normal; overflow-wrap: anywhere }
td:last-child { font: 13px monospace }
tr:nth-child(even) { background: #8882 }
)";

// What the page leaves out: frames too thin to find, and those deeper than browsers nest.
constexpr double kThinnestFrame = 0.0001;
constexpr int kDeepestFrame = 200;
constexpr std::size_t kRowsOnPage = 100;

std::string as_html(std::string_view text) {
  std::string html;
  for (const char c : text)
    html +=
        std::string_view("<>&\"'").contains(c) ? std::format("&#{};", int{c}) : std::string(1, c);
  return html;
}

class FlameGraph {
 public:
  explicit FlameGraph(const ProfileReport& report)
      : report_(report),
        paths_(report.profile.paths),
        totals_(paths_.size()),
        children_(paths_.size()) {
    for (std::size_t path = paths_.size() - 1; path > 0; --path) {
      totals_[path] += paths_[path].self;
      totals_[paths_[path].parent] += totals_[path];
      if (totals_[path] != 0) children_[paths_[path].parent].push_back(path);
    }
    for (std::vector<std::size_t>& children : children_)
      std::ranges::sort(children, {},
                        [&](std::size_t path) { return std::pair(~totals_[path], path); });
  }

  // A line for each path, as flamegraph.pl, inferno and speedscope read them.
  std::string folded() const {
    std::string text;
    for (const std::size_t child : children_.front()) fold(child, "", text);
    return text;
  }

  std::string page() const {
    const std::vector<std::string> summary = summary_of(report_);
    std::string html = std::format(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width\">\n"
        "<title>Profile of {}</title>\n<style>{}</style>\n<h1>{}</h1>\n",
        as_html(report_.engine), kPageStyle, as_html(summary.front()));
    for (const std::string& line : std::span(summary).subspan(1))
      html += std::format("<p>{}</p>\n", as_html(line));
    html +=
        "<p>Callers are above, and recursion is folded. Choose a frame to zoom in or "
        "out.</p>\n<main>";
    draw(0, 0, html);
    html += "</main>\n<table>\n<tr><th>Self<th><th>Total<th><th>Calls<th>Function\n";
    for (const auto& [index, calls, self, total, heavy] :
         report_.profile.functions | std::views::take(kRowsOnPage))
      html += std::format("<tr><td>{}<td>{:.1f}%<td>{}<td>{:.1f}%<td>{}<td>{}\n", with_commas(self),
                          100 * report_.share_of(self), with_commas(total),
                          100 * report_.share_of(total), with_commas(calls),
                          as_html(report_.names.at(index)));
    return html + "</table>\n</html>\n";
  }

 private:
  std::string name_at(std::size_t path) const {
    return path == 0 ? "all" : report_.names.at(paths_[path].function);
  }

  void fold(std::size_t path, const std::string& callers, std::string& text) const {
    std::string name = name_at(path);
    std::ranges::replace(name, ';', ',');
    if (paths_[path].self != 0) text += std::format("{}{} {}\n", callers, name, paths_[path].self);
    for (const std::size_t child : children_[path]) fold(child, callers + name + ';', text);
  }

  void draw(std::size_t path, int depth, std::string& html) const {
    constexpr std::size_t kWarmHues = 70;
    const std::string name = as_html(name_at(path));
    html += std::format(
        "<div class=\"frame\" id=\"f{0}\" style=\"flex-grow:{1};--hue:{2}\">"
        "<a href=\"#f{0}\" title=\"{3}&#10;{4} instructions, {5:.2f}%\">{6}</a><div>",
        path, totals_[path], 25 + paths_[path].function * 29 % kWarmHues, name,
        with_commas(totals_[path]), 100 * report_.share_of(totals_[path]),
        path == 0 ? name : as_html(report_.short_names.at(paths_[path].function)));
    std::uint64_t rest = totals_[path];
    for (const std::size_t child : children_[path]) {
      if (depth == kDeepestFrame || report_.share_of(totals_[child]) < kThinnestFrame) break;
      draw(child, depth + 1, html);
      rest -= totals_[child];
    }
    html += std::format("<div style=\"flex-grow:{}\"></div></div></div>\n", rest);
  }

  const ProfileReport& report_;
  const std::vector<CallProfile::Path>& paths_;
  std::vector<std::uint64_t> totals_;
  std::vector<std::vector<std::size_t>> children_;
};

bool is_page(const Path& path) { return extension_of(path) == ".html"; }

}  // namespace

Result<> check_flame_files(std::span<const std::string> paths) {
  for (const Path path : paths) {
    if (!is_page(path) && extension_of(path) != ".folded" && extension_of(path) != ".txt")
      return failure("usage", std::format("{} names no format for a flame graph", shown(path)),
                     "End it with .html for a page, or .folded for other tools.");
    if (auto checked = check_writable(path); !checked) return checked;
  }
  return {};
}

Result<> write_flame_files(std::span<const std::string> paths, const ProfileReport& report) {
  const FlameGraph graph(report);
  for (const Path path : paths)
    if (auto written = replace_file(path, is_page(path) ? graph.page() : graph.folded()); !written)
      return written;
  return {};
}

}  // namespace drydock::cli
