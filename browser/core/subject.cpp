#include "subject.h"

#include <nlohmann/json.hpp>
#include <ranges>

#include "drydock/diagnosis/survey.h"
#include "drydock/instrumenter/names.h"
#include "worker_player.h"

namespace drydock::browser {
namespace {

diagnosis::Scene scene_of(const CallStack& stack, const FunctionNames& names) {
  diagnosis::Scene scene{{}, names.are_kept(), stack.lowest_pointer};
  for (const std::uint32_t function : stack.functions | std::views::reverse)
    scene.backtrace.push_back(short_name(names.of(function)));
  return scene;
}

}  // namespace

Result<diagnosis::Subject> subject_of(int engine, const Submission& submission,
                                      std::uint64_t random_state) {
  return submission.admit().transform([&](const Module& module) {
    return diagnosis::Subject{
        diagnosis::footprint_of(module, submission.files),
        [=]() -> Result<std::unique_ptr<Player>> {
          return std::make_unique<WorkerPlayer>(engine, random_state);
        },
        [=, names = FunctionNames(module)](std::span<const diagnosis::SeenTurn> turns) {
          WorkerPlayer player(engine, random_state, Tracing::Calls);
          return repeat(turns, player).transform([&](const Turn&) {
            return scene_of(player.call_stack(), names);
          });
        }};
  });
}

Json view_of(const diagnosis::Diagnosis& diagnosis) {
  Json view = to_json(diagnosis);
  view["memory"] = lines_of(diagnosis.memory);
  view["stderr"] = diagnosis.errors;
  return view;
}

}  // namespace drydock::browser
