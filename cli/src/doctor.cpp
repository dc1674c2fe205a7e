// drydock doctor: what this machine lacks, and what to do about it.

#include <format>

#include "commands.h"
#include "drydock/system/cancellation.h"
#include "machine_checks.h"

namespace drydock::cli {
namespace {

class Examination {
 public:
  explicit Examination(const Console& console) : console_(console) {}

  void make(const MachineCheck& check) {
    const Finding finding = check.run();
    if (is_interrupted()) return;
    if (finding)
      note(check, "ok", Style::Green, *finding);
    else
      note_lack(check, finding.error());
  }

  // One that needs all the others, and would only repeat their complaints.
  void end_with(const MachineCheck& check) {
    if (lacks_.empty())
      make(check);
    else
      note(check, "skipped", Style::Faint, "Something that it needs is lacking");
  }

  Result<> verdict() {
    if (is_interrupted()) return interruption();
    if (lacks_.empty()) {
      console_.json({{"ok", true}, {"checks", checks_}});
      console_.line("\nDrydock works here.");
      return {};
    }
    console_.keep_for_error({{"checks", checks_}});
    return failure("machine_unfit", "No engine can run here. Lacking: " + lacks_,
                   "Follow the hint of each.");
  }

 private:
  void note_lack(const MachineCheck& check, const Error& error) {
    const bool is_needed = check.serves == nullptr;
    note(check, "lacking", is_needed ? Style::Red : Style::Yellow, error.message);
    checks_.back()["hint"] = error.hint;
    console_.line(std::format(
        "{:24}{}{}", "", is_needed ? "" : std::format("It is for {}. ", check.serves), error.hint));
    if (is_needed) lacks_ += std::format("{}{}", lacks_.empty() ? "" : ", ", check.name);
  }

  void note(const MachineCheck& check, std::string_view state, Style style,
            const std::string& detail) {
    checks_.push_back({{"name", check.name},
                       {"needed", check.serves == nullptr},
                       {"state", state},
                       {"detail", detail},
                       {"hint", nullptr}});
    console_.line(std::format("  {} {:13} {}", console_.styled(style, std::format("{:7}", state)),
                              check.name, detail));
  }

  const Console& console_;
  Json checks_ = Json::array();
  std::string lacks_;
};

}  // namespace

Result<> doctor(const Arguments&, const Console& console) {
  Examination examination(console);
  for (const bool is_needed : {true, false}) {
    console.line(console.styled(Style::Bold, is_needed ? "Needed" : "Optional"));
    for (const MachineCheck& check : machine_checks())
      if ((check.serves == nullptr) == is_needed) examination.make(check);
  }
  console.line(console.styled(Style::Bold, "All together"));
  examination.end_with({"engine", try_an_engine});
  return examination.verdict();
}

}  // namespace drydock::cli
