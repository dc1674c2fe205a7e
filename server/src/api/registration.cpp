#include "api/views.h"
#include "arena/challenges.h"
#include "arena/departures.h"
#include "arena/forms.h"
#include "drydock/aotc/sha256.h"
#include "drydock/server/identity.h"
#include "words.h"

namespace drydock::server {
namespace {

struct Upload {
  Engine engine;
  std::optional<std::string> license;
  std::optional<std::string> contact;
};

Answer<Upload> upload_of(const Request& request) {
  Upload upload{{request.body, "", {}}, request.parameter("license"), {}};
  for (const auto& [name, is_file, bytes] :
       request.parts ? std::span(*request.parts) : std::span<const Part>()) {
    if (name == "wasm" && !upload.engine.wasm.empty())
      return refuse("bad_request", "There are two wasm fields");
    if (name == "wasm")
      upload.engine.wasm = bytes;
    else if (is_file || (name != "license" && name != "contact"))
      upload.engine.files.push_back({name, bytes});
    else if (!trimmed(bytes).empty())
      (name == "license" ? upload.license : upload.contact) = trimmed(bytes);
  }
  if (upload.engine.wasm.empty()) return refuse("wasm_required", "The request has no module");
  upload.engine.sha256 = sha256(upload.engine.wasm);
  return upload;
}

Answer<Application> application_of(const Call& call) {
  const Request& request = call.request;
  if (request.query.contains("contact")) return refuse("contact_in_query", "The URL has a contact");
  return game_named(request.parameter("game").value_or("")).and_then([&](GameKind game) {
    return upload_of(request).transform([&](Upload upload) {
      return Application{.network = network_of(call),
                         .game = game,
                         .name = request.parameter("name").value_or(""),
                         .engine = std::move(upload.engine),
                         .pow = request.header(kPowHeader).value_or(""),
                         .author_proof = request.header(kAuthorHeader),
                         .author_name = request.parameter("author"),
                         .parent = request.parameter("parent"),
                         .agent = request.parameter("agent"),
                         .license = upload.license.value_or(std::string(kPrivateLicense)),
                         .contact = std::move(upload.contact)};
    });
  });
}

}  // namespace

Json checks_left_json(const Call& call) {
  if (call.arena.config.network_checks_per_day == kUnlimited) return nullptr;
  return call.arena.read([&](const Moment& at) { return checks_left(at, network_of(call)); });
}

Answer<Reply> post_check(const Call& call) {
  const Network network = network_of(call);
  const auto upload = upload_of(call.request);
  const Answer<> verdict = upload.and_then(
      [&](const Upload& sent) { return call.registrar.check(network, sent.engine); });
  const Json left = checks_left_json(call);
  if (!verdict) return refusal_reply(verdict.error(), {{"checksLeftToday", left}});
  return json_reply({{"ok", true},
                     {"rawSha256", upload->engine.sha256},
                     {"files", files_json(upload->engine)},
                     {"checksLeftToday", left}});
}

Answer<Reply> get_pow(const Call& call) {
  const auto [challenge, expires_at] = new_challenge(call.arena);
  return json_reply(
      {{"algorithm", "sha256"},
       {"challenge", challenge},
       {"bits", call.arena.config.pow_bits},
       {"expiresAt", iso_text(expires_at)},
       {"header", kPowHeader},
       {"solve",
        "Find a decimal counter from 0 to 999999999, with no leading zero, for which SHA-256 of "
        "CHALLENGE:COUNTER starts with `bits` zero bits. Send CHALLENGE:COUNTER in the header."}});
}

Answer<Reply> post_engine(const Call& call) {
  return application_of(call).and_then([&](const Application& application) {
    return call.registrar.enrol(application).transform([&](const Enrolment& enrolment) {
      const auto& [engine, token] = enrolment;
      Json json{{"ok", true}, {"token", token}};
      json.update(call.arena.read([&](const Moment& at) { return engine_json(at, engine); }));
      json.update({{"rawSha256", engine.sha256},
                   {"files", files_json(application.engine)},
                   {"license", engine.license},
                   {"parent", or_null(application.parent)},
                   {"status", "/api/engines/" + engine.name + "/status"}});
      return json_reply(json, 201);
    });
  });
}

Answer<Reply> delete_engine(const Call& call) {
  bool had_contact = false;
  auto reply = call.arena.write([&](const Moment& at) {
    return owned_engine(at.sql, call.request.arguments[0], bearer_token(call.request))
        .transform([&](const Entry& engine) {
          had_contact = engine.has_contact;
          remove_engine(at, engine, kWithdrawn);
          return json_reply(
              {{"ok", true},
               {"name", engine.name},
               {"retired", retirement_json(at.sql, engine_with_id(at.sql, engine.id))}});
        });
  });
  if (had_contact) call.arena.store->empty_log();
  return reply;
}

}  // namespace drydock::server
