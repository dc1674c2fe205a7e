// Loading SQLite and TLS would double the time of a short command. So `drydock` has the arena's
// commands and decision models only in name, and becomes drydock-arena, the same program with them,
// when one is asked for.

#include <unistd.h>

#include "commands.h"
#include "drydock/system/installation.h"
#include "models.h"

namespace drydock::cli {
namespace {

std::unexpected<Error> hand_over(const Arguments& arguments) {
  const Path program = helper_program("drydock-arena");
  execv(program.c_str(), arguments.words);
  return system_failure("start " + shown(program));
}

}  // namespace

Result<> register_engine(const Arguments& arguments, const Console&) {
  return hand_over(arguments);
}
Result<ModelSeats> seat_models(const Arguments& arguments) { return hand_over(arguments); }
Result<> pow(const Arguments& arguments, const Console&) { return hand_over(arguments); }
Result<> sign(const Arguments& arguments, const Console&) { return hand_over(arguments); }
Result<> forum(const Arguments& arguments, const Console&) { return hand_over(arguments); }
Result<> link_sponsor(const Arguments& arguments, const Console&) { return hand_over(arguments); }
Result<> unlink_sponsor(const Arguments& arguments, const Console&) { return hand_over(arguments); }
Result<> serve(const Arguments& arguments, const Console&) { return hand_over(arguments); }
Result<> admin(const Arguments& arguments, const Console&) { return hand_over(arguments); }

}  // namespace drydock::cli
