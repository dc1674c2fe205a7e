#include <algorithm>

#include "drydock/system/cancellation.h"
#include "options.h"
#include "queue.h"

namespace drydock::cli {
namespace {

constexpr int kFailed = 1;
constexpr int kWrongUsage = 2;

Result<> parse_and_run(std::span<char*> words, const Console& console) {
  try {
    return parse_command_line(words)
        .and_then([&](const Invocation& call) {
          if (call.command == nullptr) return Result<>();
          return (call.arguments.queue.url ? load_queue(call.arguments) : Result<>()).and_then([&] {
            return call.command(call.arguments, console);
          });
        })
        .and_then(Console::flush);
  } catch (const std::exception& error) {
    return failure("system_error", error.what(), "Check the machine's free memory and disk.");
  }
}

}  // namespace
}  // namespace drydock::cli

int main(int count, char** arguments) {  // NOLINT(bugprone-exception-escape)
  using namespace drydock;
  fill_closed_streams();
  catch_interrupts();
  const std::span words(arguments, count);
  // Known before parsing, since wrong usage is reported in JSON too.
  const cli::Console console(std::ranges::contains(words, std::string_view("--json")));
  const Result<> done = cli::parse_and_run(words, console);
  if (done) return 0;
  console.error(done.error());
  pass_on_interrupt();
  return done.error().code == "usage" ? cli::kWrongUsage : cli::kFailed;
}
