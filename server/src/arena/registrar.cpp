// A registration has two transactions, with the slow work on the engine between them. The first
// spends the proof, and the second takes the name and the place. Both apply every rule, so that of
// two requests that race, one is refused.

#include "arena/registrar.h"

#include <format>

#include "arena/authors.h"
#include "arena/challenges.h"
#include "arena/forms.h"
#include "arena/look_alikes.h"
#include "arena/pause.h"
#include "drydock/aotc/sha256.h"
#include "drydock/contract/text.h"
#include "drydock/instrumenter/admission.h"
#include "identity/crypto.h"

namespace drydock::server {
namespace {

Refusal rejection(Error error) { return {std::move(error)}; }

Answer<Module> admitted(const Engine& engine) {
  return admit_files(engine.files)
      .and_then([&] { return admit(engine.wasm); })
      .transform_error(rejection);
}

Answer<> check_forms(const Application& application, const Config& config) {
  return check_engine_name(application.name, config)
      .and_then([&] { return check_agent(application.agent); })
      .and_then([&] { return check_terms(application.license, application.contact); })
      .and_then([&]() -> Answer<> {
        if (application.author_proof)
          return read_author_proof(*application.author_proof).transform([](const auto&) {});
        if (application.parent)
          return refuse("parent_needs_author", "Only a signed registration can name a parent");
        if (application.author_name)
          return refuse("bad_author_proof", "Only a signed registration can name an author");
        return {};
      });
}

// The key that signed it, if any did.
using Signer = std::optional<std::string>;

Answer<Signer> signer_of(const Application& application) {
  if (!application.author_proof) return Signer();
  const AuthorProof proof = AuthorProof::parse(*application.author_proof).value();
  const std::string text = registration_text(application.game, application.name,
                                             worker::EngineRef::of(application.engine),
                                             application.pow, application.parent);
  return check_signature(proof, text).transform([&] { return Signer(proof.public_key); });
}

Answer<> check_new_author(const Moment& at, const std::optional<std::string>& name) {
  if (!name) return refuse("author_required", "This key has no author name yet");
  return check_author_name(*name, at.config).and_then([&] {
    return check_name_is_free(at, *name, {});
  });
}

Answer<> check_parent(const Moment& at, const Application& application,
                      const std::optional<Author>& author) {
  if (!application.parent) return {};
  const auto parent = engine_named(at.sql, *application.parent);
  if (!parent || parent->game != application.game)
    return refuse("parent_not_found",
                  std::format("There is no {} engine called {}", name_of(application.game),
                              in_quotes(*application.parent)));
  if (!author || !parent->author || parent->author->id != author->id)
    return refuse("parent_not_yours",
                  std::format("{} was not registered with this key", parent->name));
  const auto latest = at.sql.value<std::string>(
      "SELECT name FROM engines WHERE line = ? ORDER BY id DESC LIMIT 1", {parent->line});
  if (!latest || latest == parent->name) return {};
  auto refusal = refuse("parent_not_latest", std::format("{} has a newer version", parent->name));
  refusal.error().hint = std::format("Name {}, the latest version, as the parent.", *latest);
  return refusal;
}

struct Footing {
  // Empty for a new key too.
  std::optional<Author> author;
  Place place;
};

Answer<Footing> check_footing(const Moment& at, const Application& application,
                              const Signer& signer) {
  if (is_name_taken(at.sql, application.name))
    return refuse("name_taken",
                  std::format("There is or was an engine called {}", application.name));
  const auto author =
      signer.and_then([&](const std::string& key) { return author_with_key(at.sql, key); });
  return check_parent(at, application, author)
      .and_then([&] {
        return signer && !author ? check_new_author(at, application.author_name) : Answer<>();
      })
      .and_then([&] { return find_place(at, application.network, author); })
      .transform([&](Place place) { return Footing{author, place}; });
}

// A Verified author pays for an unsolved challenge with one of the network's checks.
Answer<> pay(const Moment& at, const Application& application, const Proof& proof,
             const Footing& footing) {
  if (!proof.is_solved) {
    if (!verification_of(footing.author, at.config, at.now).is_verified())
      return refuse("pow_required",
                    "Only a Verified author's signed registration may skip the work");
    if (auto allowed = check_network_has_checks(at, application.network); !allowed) return allowed;
    count_check(at, application.network);
  }
  spend(at, proof);
  return {};
}

Answer<> begin(const Moment& at, std::string_view secret, const Application& application,
               const Answer<Signer>& signer) {
  return check_not_paused(at, "and takes no registration")
      .and_then([&] { return check_proof(at, secret, application.pow, at.config.pow_bits); })
      .and_then([&](const Proof& proof) -> Answer<> {
        // The engine has been read by now, since the signature covers it.
        if (!signer && proof.is_solved) spend(at, proof);
        return signer
            .and_then([&](const Signer& key) { return check_footing(at, application, key); })
            .and_then([&](const Footing& footing) { return pay(at, application, proof, footing); });
      });
}

Enrolment record(const Moment& at, const Application& application, const Signer& signer,
                 Footing footing) {
  if (signer && !footing.author) footing.author = add_author(at, *application.author_name, *signer);
  const Id id =
      insert_engine(at.sql, application.name, application.game, application.engine, at.now);
  const std::string token = to_base64url(random_bytes(kKeyBytes));
  at.sql.run(
      "UPDATE engines SET token_hash = ?, network = ?, took_reserved_place = ?, author = ?, agent "
      "= ?, "
      "license = ?, contact = ? WHERE id = ?",
      {sha256(token), application.network, footing.place == Place::Reserved,
       footing.author.transform(id_of), application.agent, application.license, application.contact,
       id});
  if (application.parent) {
    const Entry parent = engine_named(at.sql, *application.parent).value();
    at.sql.run("UPDATE engines SET line = ? WHERE id IN (?, ?)",
               {parent.line.value_or(parent.id), parent.id, id});
    at.sql.run("UPDATE engines SET parent = ? WHERE id = ?", {parent.id, id});
  }
  return {engine_with_id(at.sql, id), token};
}

}  // namespace

Registrar::Turn Registrar::wait_for_turn() {
  turns_.acquire();
  return {&turns_, [](auto* turns) { turns->release(); }};
}

Answer<> Registrar::check(const Network& network, const Engine& engine) {
  const auto take_one = [&](const Moment& at) {
    return check_not_paused(at, "so check with `node arena.mjs check` on your own machine")
        .and_then([&] { return check_network_has_checks(at, network); })
        .and_then([&] { return check_arena_has_checks(at); })
        .transform([&] { count_check(at, network); });
  };
  return arena_.write(take_one).and_then([&] {
    const Turn turn = wait_for_turn();
    return admitted(engine).transform([](const Module&) {});
  });
}

Answer<Enrolment> Registrar::enrol(const Application& application) {
  const Engine& engine = application.engine;
  if (auto formed = check_forms(application, arena_.config); !formed)
    return std::unexpected(formed.error());
  const Answer<Signer> signer = signer_of(application);
  const auto begun =
      arena_.write([&](const Moment& at) { return begin(at, arena_.secret, application, signer); });
  if (!begun) return std::unexpected(begun.error());

  const Turn turn = wait_for_turn();
  const auto module = admitted(engine);
  if (!module) return std::unexpected(module.error());
  LookAlikes look_alikes(arena_, engine, *module);
  if (auto new_enough = arena_.read([&](const Moment& at) { return look_alikes.check(at); });
      !new_enough)
    return std::unexpected(new_enough.error());
  auto instrumented = compiler_.instrument(engine, {});
  if (!instrumented && instrumented.error().code == "compile_failed")
    return refuse("compile_failed", instrumented.error().message);
  or_throw(std::move(instrumented));

  return arena_.write([&](const Moment& at) {
    return check_footing(at, application, *signer).and_then([&](const Footing& footing) {
      return look_alikes.check(at).transform([&] {
        or_throw(arena_.blobs.store(engine));
        return record(at, application, *signer, footing);
      });
    });
  });
}

}  // namespace drydock::server
