// drydock admin: an operator's actions.

#include "drydock/server/admin.h"

#include "engines.h"

namespace drydock::cli {
namespace {

using server::Admin;

Admin::Done act(const Admin& admin, const Arguments& arguments) {
  const AdminArguments& given = arguments.admin;
  switch (given.action) {
    using enum AdminAction;
    case Pause: return admin.pause(given.reason);
    case Resume: return admin.resume();
    case Reinstate: return admin.reinstate(given.name);
    case Remove: return admin.remove(given.name, given.hides_name);
    case Flag: return admin.set_flag(given.name, true);
    case Unflag: return admin.set_flag(given.name, false);
    case ReplaceKey: return admin.replace_key(given.name, given.other);
    case Link: return admin.link(given.name, given.other, given.difference, given.margin);
    case Backup: return admin.back_up(given.name);
    case Reference:
      return read_engine(arguments.engine, {}).and_then([&](const Engine& engine) {
        return admin.replace_reference(given.name, engine);
      });
  }
  std::unreachable();
}

}  // namespace

Result<> admin(const Arguments& arguments, const Console& console) {
  return Admin::open(arguments.arena.data)
      .and_then([&](const Admin& opened) { return act(opened, arguments); })
      .transform([&](const std::string& done) {
        console.line(done);
        console.json({{"ok", true}, {"message", done}});
      });
}

}  // namespace drydock::cli
