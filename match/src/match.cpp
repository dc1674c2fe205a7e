#include "drydock/match/match.h"

#include <deque>
#include <format>
#include <future>
#include <nlohmann/json.hpp>
#include <unordered_set>

#include "drydock/referee/game.h"

namespace drydock::match {
namespace {

using referee::Reason;
using referee::Record;
using referee::Side;

// Games that may be under way or waiting to count, for each worker. It covers a long game among
// short ones.
constexpr std::size_t kGamesAhead = 16;

// So many games in a row, and the fault lies with a model and not with a position.
constexpr std::size_t kStoppedGamesOfAnOutage = 3;

// Each has one legal move, which the standard start does not have.
constexpr const char* kChessProbe = "7k/8/8/8/8/8/r7/7K w - - 0 1";
constexpr const char* kShogiProbe = "8k/9/9/9/9/9/9/r8/8K b - 1";

// SplitMix64's output, so that the games of neighbouring seeds have nothing in common.
std::uint64_t seed_of_game(std::uint64_t seed, std::uint64_t number) {
  const auto mix = [](std::uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
  };
  return mix(mix(seed) + (number + 1) * 0x9e3779b97f4a7c15) & kMaxSeed;
}

bool is_forfeit(Reason reason) {
  return reason == Reason::Timeout || reason == Reason::Crash || reason == Reason::IllegalMove ||
         reason == Reason::IllegalDeclaration || reason == Reason::NoHandshake;
}

bool is_stopped(const Record& record) {
  return record.failure && record.failure->error.code == kModelFailed;
}

void note(Mishaps& mishaps, std::uint64_t game, const Record& record) {
  if (mishaps.count++ == 0) mishaps = {1, game, record.explanation};
}

std::shared_future<Record> submit(worker::JobQueue& queue, worker::Job job) {
  const auto record = std::make_shared<std::promise<Record>>();
  queue.submit(std::move(job),
               [record](worker::JobResult result) { record->set_value(std::move(result.record)); });
  return record->get_future();
}

// A round has one opening, which each duel plays twice, with the colours swapped.
class Runner {
 public:
  Runner(const Plan& plan, Openings openings, worker::JobQueue& queue, Journal* journal)
      : plan_(plan), openings_(std::move(openings)), queue_(queue), journal_(journal) {
    for (std::size_t one = 0; one < (plan.is_gauntlet ? 1 : plan.engines.size()); ++one)
      for (std::size_t other = one + 1; other < plan.engines.size(); ++other)
        score_.duels.push_back({one, other});
    score_.planned = plan.games * score_.duels.size();
  }

  Result<Score> run(const std::function<void(const Score&)>& observe) {
    if (auto resumed = resume(); !resumed) return std::unexpected(resumed.error());
    for (observe(score_); !is_over(); observe(score_)) {
      start_games();
      if (under_way_.empty()) return std::unexpected(*obstacle_);
      const Record& next = under_way_.front().get();
      const auto record = is_stopped(next) && !is_model_down() ? next : worker::unless_void(next);
      under_way_.pop_front();
      const auto saved = record.and_then([&](const Record& game) {
        return journal_ != nullptr ? journal_->append(game) : Result<>();
      });
      if (!saved) return std::unexpected(saved.error());
      count(*record);
    }
    return score_;
  }

 private:
  struct Slot {
    std::size_t duel;
    bool is_return;
  };

  bool is_over() const { return score_.games == score_.planned || score_.is_decided(); }

  // The match then ends before these games, so that it plays them when it goes on.
  bool is_model_down() const {
    const bool has_none_counted = score_.games == score_.stopped.count;
    return (has_none_counted || under_way_.size() >= kStoppedGamesOfAnOutage) &&
           std::ranges::all_of(under_way_ | std::views::take(kStoppedGamesOfAnOutage),
                               [](const auto& game) { return is_stopped(game.get()); });
  }

  Slot slot_of(std::uint64_t number) const {
    const std::uint64_t place = number % (2 * score_.duels.size());
    return {place / 2, place % 2 == 1};
  }

  referee::BySide<std::size_t> players_of(Slot slot) const {
    const Duel& duel = score_.duels[slot.duel];
    return slot.is_return ? referee::BySide{duel.other, duel.one}
                          : referee::BySide{duel.one, duel.other};
  }

  Result<worker::Job> next_job() {
    const std::uint64_t number = score_.games + under_way_.size();
    if (number % (2 * score_.duels.size()) == 0) {
      auto opening = openings_.next();
      if (!opening) return std::unexpected(opening.error());
      opening_ = std::move(*opening);
    }
    skipped_.push_back(openings_.skipped());
    const auto [first, second] = players_of(slot_of(number));
    return worker::Job{.id = std::to_string(number),
                       .game = plan_.game,
                       .opening = opening_.moves,
                       .seed = seed_of_game(plan_.seed, number),
                       .seats = {plan_.engines[first], plan_.engines[second]},
                       .start = opening_.start,
                       .adjudication = plan_.adjudication,
                       .wants_transcripts = false};
  }

  Result<> resume() {
    while (journal_ != nullptr && !is_over()) {
      const auto saved = journal_->next_saved();
      if (!saved || !*saved) return saved.transform([](const auto&) {});
      const auto job = next_job();
      if (!job) return std::unexpected(job.error());
      if (settings_of(*job) != (*saved)->settings) return journal_->belongs_to_another();
      count(**saved);
      ++score_.resumed;
    }
    return {};
  }

  // An arena sends only `startpos`, so many engines read nothing else.
  Result<> probe_for_positions() {
    const bool is_chess = plan_.game == referee::GameKind::Chess;
    for (const worker::Seat& seat : plan_.engines) {
      const worker::Job probe{.id = "probe",
                              .wants = worker::Job::Wants::Move,
                              .game = plan_.game,
                              .seats = {seat, seat},
                              .start = is_chess ? kChessProbe : kShogiProbe};
      const auto record = worker::unless_void(submit(queue_, probe).get());
      if (!record) return std::unexpected(record.error());
      if (record->moves.empty())
        return failure(
            "no_position_support",
            std::format("The book has positions, and {} did not play from `position {}`. {}",
                        seat.name, is_chess ? "fen" : "sfen", record->explanation),
            "Use a book of moves from the standard start, or teach the engine to read a position.");
    }
    is_probed_ = true;
    return {};
  }

  // What stops a later game is reported only when that game's turn comes.
  void start_games() {
    while (!obstacle_ && under_way_.size() < kGamesAhead * queue_.width() &&
           score_.games + under_way_.size() < score_.planned) {
      auto job = next_job();
      const auto ready = job.and_then([&](const worker::Job& next) {
        return next.start && !is_probed_ ? probe_for_positions() : Result<>();
      });
      if (ready)
        under_way_.push_back(submit(queue_, std::move(*job)));
      else
        obstacle_ = ready.error();
    }
  }

  void count(const Record& record) {
    const Slot slot = slot_of(score_.games++);
    score_.skipped_openings = skipped_.front();
    skipped_.pop_front();
    const auto [winner, reason] = record.outcome;
    const std::optional<int> earlier = std::exchange(last_half_points_, {});
    if (reason == Reason::Void) {
      note(score_.stopped, score_.games, record);
      return;
    }
    Duel& duel = score_.duels[slot.duel];
    int half_points = 1;
    if (winner) half_points = (winner == Side::Second) == slot.is_return ? 2 : 0;
    ++duel.games[half_points];
    if (slot.is_return && earlier) ++duel.pairs[*earlier + half_points];
    if (slot.is_return && earlier && plan_.sprt) score_.llr = plan_.sprt->llr(duel.pairs);
    last_half_points_ = half_points;

    ++score_.endings[reason];
    if (is_forfeit(reason))
      note(score_.forfeits[players_of(slot)[opponent_of(*winner)]], score_.games, record);
    std::string game =
        std::format("{} {} {}", slot.duel, slot.is_return, record.settings.start.value_or(""));
    for (const referee::MoveRecord& move : record.moves) game += move.move;
    if (!seen_.insert(std::hash<std::string>()(game)).second) ++score_.repeated;
  }

  const Plan& plan_;
  Openings openings_;
  worker::JobQueue& queue_;
  Journal* journal_;
  Score score_;
  Opening opening_;
  std::deque<std::shared_future<Record>> under_way_;
  // As it stood when each of those was drawn.
  std::deque<std::size_t> skipped_;
  std::optional<Error> obstacle_;
  bool is_probed_ = false;
  std::optional<int> last_half_points_;
  std::unordered_set<std::size_t> seen_;
};

}  // namespace

std::string Plan::identity() const {
  nlohmann::ordered_json json{{"game", name_of(game)}, {"seed", seed}, {"gauntlet", is_gauntlet}};
  for (const auto& [name, engine, movetime] : engines)
    json["engines"].push_back(
        {{"name", name}, {"contents", engine.content_hash()}, {"movetime", movetime.count()}});
  return json.dump(2) + '\n';
}

Result<Score> play_match(const Plan& plan, Openings openings, worker::JobQueue& queue,
                         Journal* journal, const std::function<void(const Score&)>& observe) {
  return Runner(plan, std::move(openings), queue, journal).run(observe);
}

}  // namespace drydock::match
