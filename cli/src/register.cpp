// drydock register: the proof, the signature and the upload, and then the gate as it is played.

#include <format>
#include <print>

#include "credentials.h"
#include "drydock/instrumenter/admission.h"
#include "drydock/server/identity.h"
#include "engines.h"

namespace drydock::cli {
namespace {

using namespace std::chrono_literals;

constexpr auto kPollInterval = 1s;
// An arena may restart while we wait.
constexpr int kMostFailedPolls = 60;

Result<server::Submission> submission_of(const Arguments& arguments, const Engine& engine,
                                         const std::string& pow) {
  const EntryArguments& entry = arguments.entry;
  server::Submission submission{
      {{"game", std::string(name_of(*arguments.game))}, {"name", entry.name}},
      {{server::kPowHeader, pow}},
      {}};
  for (const auto& [name, value] : {std::pair("author", entry.author),
                                    {"parent", entry.parent},
                                    {"agent", entry.agent},
                                    {"license", entry.license}})
    if (value) submission.query[name] = *value;
  if (entry.contact) submission.texts["contact"] = *entry.contact;
  if (!entry.key && !entry.author && !entry.parent && !entry.is_challenge_only) return submission;
  return author_signature(arguments, engine, pow).transform([&](const std::string& signature) {
    submission.headers[server::kAuthorHeader] = signature;
    return submission;
  });
}

// The arena shows it once, and whoever stops waiting for the gate must still have it.
void keep_token(const Console& console, const std::string& name, const std::string& token) {
  Path path = Path(name).filename().concat(".token");
  for (int number = 2; exists(path); ++number)
    path = std::format("{}.{}.token", Path(name).filename().native(), number);
  if (const auto saved = replace_file_durably(path, token + '\n'); saved)
    console.line(std::format("Its token is in {}.", shown(path)));
  else
    std::println(stderr, "{}. Keep the token yourself: {}", saved.error().message, token);
}

std::vector<std::string> lines_of(const Json& status) {
  std::vector<std::string> lines;
  for (int i = 0;; ++i) {
    const auto field = [&](const char* name) {
      return text_at(status, std::format("/gate/results/{}/{}", i, name));
    };
    if (field("id").empty()) return lines;
    lines.insert(lines.begin(), std::format("  {:<4} against {} by {} (game {})", field("result"),
                                            field("opponent"), field("reason"), field("id")));
  }
}

Result<Json> follow_gate(const server::Client& arena, const std::string& name,
                         const Console& console) {
  std::set<std::string> shown_lines;
  for (int failures = 0;;) {
    auto status = arena.get(std::format("/api/engines/{}/status", name));
    failures = status ? 0 : failures + 1;
    if (failures > kMostFailedPolls) return status;
    if (status) {
      std::vector<std::string> lines = lines_of(*status);
      lines.push_back(text_at(*status, "/gate/reason/message"));
      if (status->value("/official/paused"_json_pointer, false))
        lines.emplace_back("The arena is paused.");
      for (const std::string& line : lines)
        if (!line.empty() && shown_lines.insert(line).second) console.line(line);
      if (text_at(*status, "/gate/state") != "pending") return status;
    }
    if (!Cancellation().wait_for({}, kPollInterval))
      return failure("interrupted", "Interrupted",
                     std::format("{} stays registered, and its gate goes on.", name));
  }
}

}  // namespace

Result<> register_engine(const Arguments& arguments, const Console& console) {
  const EntryArguments& entry = arguments.entry;
  const auto arena = server::Client::to(entry.server);
  const auto engine =
      arena.and_then([&](const auto&) { return read_engine(arguments.engine, arguments.game); });
  // What the check refuses should cost no proof and no upload.
  auto registration =
      engine.and_then([](const Engine& read) { return admit(read.wasm); })
          .and_then([&](const Module&) { return proof_of_work(*arena, entry.is_challenge_only); })
          .and_then([&](const std::string& pow) { return submission_of(arguments, *engine, pow); })
          .and_then([&](const auto& submission) {
            return arena->upload("/api/engines", submission, *engine);
          });
  if (!registration) return std::unexpected(registration.error());
  console.line(std::format("{} {} at {}", console.styled(Style::Green, "Registered"), entry.name,
                           arena->url()));
  keep_token(console, entry.name, text_at(*registration, "/token"));

  if (!entry.skips_gate) {
    auto status = follow_gate(*arena, entry.name, console);
    if (!status) return std::unexpected(status.error());
    console.line(text_at(*status, "/gate/state") == "passed"
                     ? std::format("{} the gate. Its rating will be at {}/api/engines/{}/status",
                                   console.styled(Style::Green, "Passed"), arena->url(), entry.name)
                     : console.styled(Style::Red, "Did not pass the gate."));
    (*registration)["gate"] = (*status)["gate"];
  }
  console.json(*registration);
  return {};
}

}  // namespace drydock::cli
