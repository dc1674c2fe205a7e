// drydock admin: an operator's actions.

#include "drydock/server/admin.h"

#include "drafts.h"
#include "drydock/server/moderation.h"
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
    case ExportRounds: return admin.export_rounds(given.name);
    case Backup: return admin.back_up(given.name);
    case Reference:
      return read_engine(arguments.engine, {}).and_then([&](const Engine& engine) {
        return admin.replace_reference(given.name, engine);
      });
    case Forum:
    case Sponsor: break;
  }
  std::unreachable();
}

server::Told act_on_forum(const server::ForumAdmin& admin, const ForumArguments& given) {
  const std::string& action = given.action;
  if (action == "review") return admin.review();
  if (action == "hide") return admin.hide(given.id);
  if (action == "restore") return admin.restore(given.id);
  if (action == "delete") return admin.delete_post(given.id);
  if (action == "delete-thread") return admin.delete_thread(given.id);
  if (action == "lock" || action == "unlock") return admin.set_locked(given.id, action == "lock");
  if (action == "close" || action == "open") return admin.set_closed(action == "close");
  return draft_of(given).and_then([&](const server::Draft& draft) { return admin.publish(draft); });
}

server::Told act_on_sponsors(const server::SponsorAdmin& admin, const SponsorArguments& given) {
  const std::string& action = given.action;
  if (action == "add") return admin.add(given.name, {given.first_day, given.last_day});
  if (action == "replace-token") return admin.replace_token(given.name);
  if (action == "remove") return admin.remove(given.name);
  if (action == "add-sign") return admin.add_sign(given.name, {given.first_day, given.last_day});
  if (action == "remove-sign") return admin.remove_sign(given.name, given.first_day);
  if (action == "logos") return admin.logos(given.folder);
  if (action == "remove-logo") return admin.remove_logo(given.name);
  return admin.list();
}

server::Told outcome_of(const Admin& admin, const Arguments& arguments) {
  if (arguments.admin.action == AdminAction::Forum)
    return act_on_forum(server::ForumAdmin(admin), arguments.forum);
  if (arguments.admin.action == AdminAction::Sponsor)
    return act_on_sponsors(server::SponsorAdmin(admin), arguments.sponsor);
  return act(admin, arguments).transform([](const std::string& done) {
    return Json{{"message", done}};
  });
}

}  // namespace

Result<> admin(const Arguments& arguments, const Console& console) {
  return Admin::open(arguments.arena.data)
      .and_then([&](const Admin& opened) { return outcome_of(opened, arguments); })
      .transform([&](const Json& told) {
        console.text(harmless(told["message"].get<std::string>()));
        Json answer{{"ok", true}};
        answer.update(told);
        console.json(answer);
      });
}

}  // namespace drydock::cli
