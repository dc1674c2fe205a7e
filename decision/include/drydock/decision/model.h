// A decision model behind its HTTP API: one call for a move, and when to call again.
#pragma once

#include <atomic>
#include <expected>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "drydock/contract/player.h"
#include "drydock/referee/game.h"
#include "drydock/system/cancellation.h"

namespace drydock::decision {

inline constexpr int kRetries = 6;

struct Endpoint {
  std::string url;
  // As the API names it. When it is empty, the usual one for the URL's path.
  std::string model = {};
  std::optional<std::string> key = {};
  // 0 is no limit.
  std::int64_t calls_per_minute = 0;
  Milliseconds timeout{90'000};
  // Each later pause is twice the one before.
  Milliseconds first_pause{1000};
};

// Fills in what was left out. An error has the code `bad_endpoint`, and quotes nothing.
Result<Endpoint> completed(Endpoint endpoint);

struct Decision {
  // In UCI.
  std::string move;
  // The choice and the next two. None when the move was forced.
  std::vector<Candidate> candidates;
};

// The only legal move, if there is just one.
std::optional<Decision> forced_move(const referee::Game& game);

struct FailedCall {
  // In our own words, since a reply could repeat the key.
  std::string cause;
  // The same request would fail again.
  bool is_final = false;
};

// Any number of threads may call it at once.
class Model {
 public:
  // `endpoint` must be completed.
  explicit Model(Endpoint endpoint) : endpoint_(std::move(endpoint)) {}

  // Comes before each call. It waits for the model's pace, and for any Retry-After that it has
  // sent.
  void wait_for_turn(const Cancellation& cancellation);
  std::expected<Decision, FailedCall> ask(const referee::Game& game,
                                          const Cancellation& cancellation);
  // How long to pause after the `failures`th failed call for a move. Empty when it is the last.
  std::optional<Milliseconds> pause_after(const FailedCall& call, int failures) const;

 private:
  void hold_until(Clock::time_point time);

  Endpoint endpoint_;
  std::atomic<Clock::time_point> not_before_;
};

// The model as the referee sees a player, for one game of chess. A turn lasts through its retries.
std::unique_ptr<Player> start_player(std::shared_ptr<Model> model, Cancellation cancellation);

}  // namespace drydock::decision
