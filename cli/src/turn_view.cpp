#include "turn_view.h"

#include <format>
#include <ranges>

#include "drydock/contract/preview1.h"
#include "drydock/contract/text.h"
#include "drydock/runtime/file_system.h"

namespace drydock::cli {
namespace {

std::string result_text(std::uint32_t result) {
  if (result == WasiCall::kNoResult) return "";
  switch (static_cast<Errno>(result)) {
    case Errno::Success: return " = 0";
    case Errno::BadDescriptor: return " = EBADF";
    case Errno::Invalid: return " = EINVAL";
    case Errno::IsFolder: return " = EISDIR";
    case Errno::TooManyOpen: return " = EMFILE";
    case Errno::NotFound: return " = ENOENT";
    case Errno::NotImplemented: return " = ENOSYS";
    case Errno::NotFolder: return " = ENOTDIR";
    case Errno::ReadOnly: return " = EROFS";
    case Errno::NotSeekable: return " = ESPIPE";
    case Errno::NotCapable: return " = ENOTCAPABLE";
  }
  return std::format(" = {}", result);
}

std::string trace_of(const WasiCall& call) {
  const Preview1Function& function = kPreview1[call.function];
  std::string text =
      call.skipped == 0 ? "" : std::format("  ... {} calls\n", with_commas(call.skipped));
  text += std::format("  {:>11}  {}({:n})", milliseconds_text(call.charged), function.name,
                      std::span(call.arguments).first(function.arity()));
  if (!call.path.text().empty()) text += ' ' + in_quotes(call.path.text());
  text += result_text(call.result);
  if (call.count > 1) text += std::format(", {} times", with_commas(call.count));
  return text;
}

// Broken at spaces, with every line indented.
std::string wrapped(std::string_view text, std::size_t indent) {
  constexpr std::size_t kColumns = 100;
  std::string lines;
  while (indent + text.size() > kColumns) {
    const std::size_t space = text.rfind(' ', kColumns - indent);
    if (space == std::string_view::npos) break;
    lines.append(indent, ' ').append(text.substr(0, space)) += '\n';
    text.remove_prefix(space + 1);
  }
  return lines.append(indent, ' ').append(text);
}

}  // namespace

std::string milliseconds_text(std::uint64_t charged) {
  return std::format("{:.3f} ms", static_cast<double>(charged) / kInstructionsPerMillisecond);
}

void show_turn(const Console& console, const diagnosis::SeenTurn& seen, bool shows_input) {
  const auto& [input, limit, turn] = seen;
  if (shows_input)
    for (const auto line : input | std::views::split('\n'))
      console.text(console.styled(Style::Bold, "> " + harmless(std::string_view(line))));
  console.text(harmless(turn.output));
  if (!turn.errors.empty()) console.text(console.styled(Style::Yellow, harmless(turn.errors)));
  for (const WasiCall& call : turn.calls)
    console.line(console.styled(Style::Faint, trace_of(call)));

  if (turn.end == TurnEnd::Waiting)
    console.line(console.styled(
        Style::Faint,
        std::format("  [{} instructions, {:.3f} of {} ms, {}]", with_commas(turn.instructions),
                    static_cast<double>(turn.charged) / kInstructionsPerMillisecond, limit.count(),
                    size_text(turn.memory_bytes))));
  else if (turn.end == TurnEnd::Timeout)
    console.line(console.styled(
        Style::Red, std::format("The engine used more than its {} ms.", limit.count())));
  else
    console.line(console.styled(Style::Red, std::format("The engine {}.", turn.cause)));
}

void show_diagnosis(const Console& console, const diagnosis::Diagnosis& diagnosis) {
  for (const diagnosis::Finding& finding : diagnosis.findings) {
    console.line('\n' + console.styled(Style::Yellow, wrapped(finding.message, 2)));
    for (const std::string& detail : finding.details) console.line(wrapped(detail, 4));
    console.line(wrapped(finding.hint, 2));
  }
  console.line();
  for (const std::string& line : lines_of(diagnosis.memory)) console.line(wrapped(line, 2));
  if (!diagnosis.errors.empty())
    console.text("\nThe end of its standard error:\n" +
                 console.styled(Style::Faint, harmless(diagnosis.errors)));
}

}  // namespace drydock::cli
