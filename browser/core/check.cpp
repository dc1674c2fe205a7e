// The report of `drydock check`, but for its hashes, which the host takes.

#include <nlohmann/json.hpp>

#include "bridge.h"
#include "drydock/contract/time.h"
#include "drydock/diagnosis/survey.h"

namespace drydock::browser {

// Takes a submission, and gives the report or `{error}`.
DRYDOCK_EXPORT(check) void check() {
  const Submission submission = Submission::take();
  const auto module = submission.admit();
  if (!module) {
    give_json({{"error", json_of(module.error())}});
    return;
  }
  give_json(to_json(diagnosis::survey_of(*module, submission.files)));
}

// Gives the contract's numbers that a page or a command line needs.
DRYDOCK_EXPORT(terms) void terms() {
  give_json({{"maxSeed", kMaxSeed},
             {"movetime", kDefaultMoveTime.count()},
             {"maxMovetime", kMaxMoveTime.count()},
             {"setupTime", kSetupTime.count()},
             {"maxModuleBytes", kMaxModuleBytes},
             {"maxFileBytes", kMaxFileBytes},
             {"maxFiles", kMaxFiles},
             {"instructionsPerMs", kInstructionsPerMillisecond}});
}

}  // namespace drydock::browser
