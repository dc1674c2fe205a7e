// Whole games with no engine, for tests of what carries them.
#pragma once

#include <format>
#include <random>

#include "drydock/referee/play.h"
#include "drydock/worker/job.h"

namespace drydock::queue {

// Plays both sides at random. After `turns` of them it ends with `last`.
class RandomPlayer final : public Player {
 public:
  RandomPlayer(const worker::Job& job, std::size_t turns, Turn last)
      : job_(job),
        random_(job.seed),
        game_(referee::Game::from_position(job.game, job.start.value_or("startpos")).value()),
        turns_left_(turns),
        last_(std::move(last)) {
    for (const std::string& move : job.opening) game_.play(move);
  }

  worker::JobResult play() && {
    referee::Record record = play_game(settings_of(job_), *this, *this);
    return {job_.id, std::move(record), std::move(transcripts_)};
  }

  Result<Turn> take_turn(std::string_view input, Milliseconds limit) override {
    constexpr std::size_t kHandshake = 3;
    const bool is_greeting = turns_ < 2 * kHandshake;
    const referee::Side side = is_greeting ? referee::kSides[turns_ / kHandshake] : game_.to_move();
    ++turns_;
    Turn turn = last_;
    if (turns_left_-- > 0) {
      turn = {};
      turn.output = is_greeting ? "id name \xff\nuciok\nusiok\nreadyok\n" : think();
    }
    const DockingWeight weight(random_() % (32 * kMiB));
    turn.instructions = random_() % weight.budget_for(limit);
    turn.charged = weight.charge_for(turn.instructions);
    turn.memory_bytes = weight.memory_bytes();
    if (job_.wants_transcripts) transcripts_[side].push_back({std::string(input), turn.output});
    return turn;
  }

 private:
  std::string think() {
    constexpr std::array kScores{"cp 31", "cp -4", "mate 2", "mate -1", "mate +", "mate 0", "none"};
    const std::vector<std::string> moves = game_.legal_moves();
    const std::string& move = moves[random_() % moves.size()];
    game_.play(move);
    return std::format("info depth {} nodes {} score {} pv {}\nbestmove {}\n", random_() % 20,
                       random_() % 1'000'000, kScores[random_() % kScores.size()], move, move);
  }

  const worker::Job& job_;
  std::mt19937_64 random_;
  referee::Game game_;
  std::size_t turns_ = 0;
  std::size_t turns_left_;
  Turn last_;
  referee::BySide<worker::Transcript> transcripts_;
};

inline Turn turn_of(TurnEnd end, std::string output) {
  Turn turn;
  turn.end = end;
  turn.output = std::move(output);
  return turn;
}

}  // namespace drydock::queue
