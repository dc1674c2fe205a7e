// What operators do to an arena's folder, whether or not the arena is running.
#pragma once

#include <memory>
#include <string>

#include "drydock/aotc/compiler.h"

namespace drydock::server {

class Arena;

// Each action gives a sentence on what it did.
class Admin {
 public:
  using Done = Result<std::string>;

  static Result<Admin> open(const Path& data);

  Done pause(const std::string& reason) const;
  Done resume() const;
  // Ends an engine's suspension.
  Done reinstate(const std::string& engine) const;
  // With `hides_name`, it is called removed.N from then on.
  Done remove(const std::string& engine, bool hides_name) const;
  Done set_flag(const std::string& author, bool is_flagged) const;
  Done replace_key(const std::string& author, const std::string& public_key) const;
  // The game is the end of the name.
  Done replace_reference(const std::string& name, const Engine& engine) const;
  Done link(const std::string& one, const std::string& other, double difference,
            double error95) const;
  // Every game of every round, to a new .jsonl or .pgn file.
  Done export_rounds(const Path& file) const;
  // Makes a new folder that `drydock serve` can run.
  Done back_up(const Path& destination) const;

  const Arena& arena() const { return *arena_; }

 private:
  explicit Admin(std::shared_ptr<const Arena> arena) : arena_(std::move(arena)) {}

  std::shared_ptr<const Arena> arena_;
};

}  // namespace drydock::server
