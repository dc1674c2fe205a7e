// Checks engines, and registers them.
#pragma once

#include <optional>
#include <semaphore>
#include <string>

#include "arena/arena.h"
#include "arena/quotas.h"

namespace drydock::server {

struct Application {
  Network network;
  GameKind game = GameKind::Chess;
  std::string name;
  Engine engine;
  std::string pow;
  std::optional<std::string> author_proof;
  std::optional<std::string> author_name;
  std::optional<std::string> parent;
  std::optional<std::string> agent;
  std::string license;
  std::optional<std::string> contact;
};

struct Enrolment {
  Entry engine;
  std::string token;
};

class Registrar {
 public:
  Registrar(const Arena& arena, Compiler compiler)
      : arena_(arena), compiler_(std::move(compiler)) {}

  // Takes one of the network's checks for today, unless that is what it lacks.
  Answer<> check(const Network& network, const Engine& engine);
  Answer<Enrolment> enrol(const Application& application);

 private:
  // Each takes a core, and up to 72 MiB to check and 1,900 MiB to rewrite.
  static constexpr int kAtOnce = 2;
  using Turn = std::unique_ptr<std::counting_semaphore<kAtOnce>,
                               void (*)(std::counting_semaphore<kAtOnce>*)>;
  Turn wait_for_turn();

  const Arena& arena_;
  Compiler compiler_;
  std::counting_semaphore<kAtOnce> turns_{kAtOnce};
};

}  // namespace drydock::server
