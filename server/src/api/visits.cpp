// A person's own game against an engine.

#include "api/views.h"
#include "drydock/referee/frames.h"
#include "identity/crypto.h"

namespace drydock::server {
namespace {

constexpr std::string_view kPlayAction = "play";
// In the order of EngineTurns::Stage.
constexpr std::array kStageNames{"compiling", "queued", "thinking"};

Json waiting_json(const Call& call, const Visit& visit) {
  if (!visit.awaits_engine()) return nullptr;
  const auto [stage, ahead] = call.turns.ask(visit);
  return {{"stage", kStageNames[std::to_underlying(stage)]}, {"ahead", ahead}};
}

Json ending_json(const Visit& visit) {
  if (!visit.ended_at) return nullptr;
  const auto [winner, reason] = visit.record.outcome;
  return {{"winner", winner ? Json(name_of(*winner)) : Json()},
          {"reason", name_of(reason)},
          {"voidCause", or_null(visit.void_cause)},
          {"endedAt", iso_text(*visit.ended_at)},
          {"counted", visit.is_counted}};
}

// The seed is left out, since it would give away the moves of an engine whose source is known.
Json visit_json(const Call& call, const Visit& visit) {
  // First, so that the engine thinks while the rest is written.
  const Json waiting = waiting_json(call, visit);
  const referee::Record& record = visit.record;
  const auto engine =
      call.arena.read([&](const Moment& at) { return engine_name(at.sql, visit.engine); });
  return {{"id", visit.id},
          {"game", name_of(record.settings.game)},
          {"engine", or_null(engine)},
          {"side", name_of(visit.side)},
          {"movetime", record.settings.movetime.count()},
          {"startedAt", iso_text(visit.started_at)},
          {"waiting", waiting},
          {"result", ending_json(visit)},
          {"shared", visit.shared_at.has_value()},
          {"legalMoves", answers_open_to(visit)},
          {"moves", public_record(record)["moves"]},
          {"frames", referee::to_json(or_throw(frames_of(record)))}};
}

Answer<Reply> visit_reply(const Call& call, const Answer<Visit>& visit) {
  return visit.transform([&](const Visit& found) { return json_reply(visit_json(call, found)); });
}

Answer<Visit> own_visit(const Call& call, const Moment& at) {
  return owned_visit(at.sql, call.request.arguments[0], bearer_token(call.request));
}

// A move outdates no cached reply, unless the totals or what is shared have changed by it.
Answer<Reply> change_visit(const Call& call,
                           const std::function<Answer<>(const Moment&, Visit&)>& change) {
  bool is_public = false;
  const auto visit = call.arena.write_quietly([&](const Moment& at) {
    return own_visit(call, at).and_then([&](Visit own) {
      const auto before = std::pair(own.is_counted, own.shared_at);
      return change(at, own).transform([&] {
        is_public = before != std::pair(own.is_counted, own.shared_at);
        return std::move(own);
      });
    });
  });
  if (is_public) call.arena.store->note_change();
  if (visit && visit->ended_at) call.turns.withdraw(*visit);
  return visit_reply(call, visit);
}

Answer<VisitRequest> visit_request_of(const Call& call) {
  const auto engine = string_in(call.request, "engine");
  for (const referee::Side side : referee::kSides)
    if (engine && string_in(call.request, "side") == name_of(side))
      return VisitRequest{*engine, side, network_of(call), call.request.country};
  return refuse("bad_request", "The body must be JSON with engine, and side as black or white");
}

}  // namespace

Answer<Reply> get_person_check(const Call& call) { return json_reply(call.person_check.task()); }

// A request that is refused for any other cause does not spend its proof.
Answer<Reply> post_visit(const Call& call) {
  const auto wanted = visit_request_of(call);
  if (!wanted) return std::unexpected(wanted.error());
  const std::string token = to_base64url(random_bytes(kKeyBytes));
  return call.arena.read([&](const Moment& at) { return check_visit(at, *wanted); })
      .and_then([&](const Entry&) { return call.turns.check_room(); })
      .and_then([&] {
        return call.person_check.verify(string_in(call.request, "proof").value_or(""), kPlayAction);
      })
      .and_then([&] {
        return call.arena.write_quietly(
            [&](const Moment& at) { return start_visit(at, *wanted, token); });
      })
      .transform([&](const Visit& visit) {
        Json json{{"token", token}};
        json.update(visit_json(call, visit));
        return json_reply(json, 201);
      });
}

Answer<Reply> get_visit(const Call& call) {
  const auto read = [&] {
    return call.arena.read([&](const Moment& at) { return own_visit(call, at); });
  };
  const Answer<Visit> visit = read();
  if (!visit || !visit->awaits_engine() || call.request.parameter("wait") != "true")
    return visit_reply(call, visit);
  call.turns.wait(*visit);
  return visit_reply(call, read());
}

Answer<Reply> post_move(const Call& call) {
  const Json body = Json::parse(call.request.body, nullptr, false);
  const auto move = string_in(call.request, "move");
  if (!move || !body.contains("ply") || !body["ply"].is_number_unsigned())
    return refuse("bad_request", "The body must be JSON with move, and ply as a whole number");
  const auto ply = body["ply"].get<std::size_t>();
  const Answer<> room = call.turns.check_room();
  return change_visit(call, [&](const Moment& at, Visit& visit) {
    if (!room && visit.awaits_person() && visit.plies() == ply) return Answer<>(room);
    return play_for_person(at, visit, ply, *move);
  });
}

Answer<Reply> post_resignation(const Call& call) { return change_visit(call, resign); }

Answer<Reply> change_sharing(const Call& call) {
  return change_visit(call, [&](const Moment& at, Visit& visit) {
    return set_shared(at, visit, call.request.method == "POST");
  });
}

}  // namespace drydock::server
