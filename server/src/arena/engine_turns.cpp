#include "arena/engine_turns.h"

#include <spdlog/spdlog.h>

#include "arena/fixtures.h"
#include "arena/moves.h"

namespace drydock::server {
namespace {

// A wait ends no sooner for a mere change of place, which in a long queue is constant.
constexpr std::chrono::seconds kShortestWait{1};
// Under any proxy's timeout.
constexpr std::chrono::seconds kLongestWait{20};
constexpr std::chrono::seconds kUntilThereIsRoom{3};

std::optional<Visit> still_awaiting(Sql& sql, const std::string& id, std::size_t ply) {
  auto visit = visit_with_id(sql, id);
  return visit && visit->awaits_engine() && visit->plies() == ply ? visit : std::nullopt;
}

}  // namespace

Answer<> EngineTurns::check_room() {
  const std::scoped_lock lock(mutex_);
  if (std::ssize(turns_) < arena_.config.visitor_queue) return {};
  return refuse("server_busy", "Too many people are waiting for a move", kUntilThereIsRoom);
}

std::int64_t EngineTurns::count(Stage stage) {
  const std::scoped_lock lock(mutex_);
  return std::ranges::count(turns_, stage, &Turn::stage);
}

EngineTurns::Place EngineTurns::ask(const Visit& visit) {
  const std::scoped_lock lock(mutex_);
  if (!place_of(visit)) enqueue(visit);
  return place_of(visit).value_or(Place());
}

void EngineTurns::wait(const Visit& visit) {
  const Place first = ask(visit);
  std::unique_lock lock(mutex_);
  has_changed_.wait_for(lock, kShortestWait, [&] { return is_closed_ || !place_of(visit); });
  has_changed_.wait_for(lock, kLongestWait, [&] { return is_closed_ || place_of(visit) != first; });
}

void EngineTurns::withdraw(const Visit& visit) {
  const std::scoped_lock lock(mutex_);
  turns_.remove_if(
      [&](const Turn& turn) { return turn.game == visit.id && turn.stage != Stage::Thinking; });
  has_changed_.notify_all();
}

std::optional<referee::Record> EngineTurns::await(const worker::Job& job) {
  const auto result = std::make_shared<referee::Record>();
  std::unique_lock lock(mutex_);
  line_up({job.id, "rounds", job, [result](const referee::Record& record) { *result = record; }});
  has_changed_.wait(lock,
                    [&] { return is_closed_ || find(job.id, job.opening.size()) == turns_.end(); });
  return is_closed_ ? std::nullopt : std::optional(std::move(*result));
}

bool EngineTurns::is_closed() {
  const std::scoped_lock lock(mutex_);
  return is_closed_;
}

void EngineTurns::close() {
  const std::scoped_lock lock(mutex_);
  is_closed_ = true;
  has_changed_.notify_all();
}

EngineTurns::Turns::iterator EngineTurns::find(const std::string& game, std::size_t ply) {
  return std::ranges::find_if(turns_, [&](const Turn& turn) {
    return turn.game == game && turn.job.opening.size() == ply;
  });
}

std::optional<EngineTurns::Place> EngineTurns::place_of(const Visit& visit) {
  const auto turn = find(visit.id, visit.plies());
  if (turn == turns_.end()) return {};
  if (turn->stage != Stage::Queued) return Place{turn->stage};
  return Place{Stage::Queued, static_cast<std::size_t>(std::ranges::count(
                                  turns_.begin(), turn, Stage::Queued, &Turn::stage))};
}

// A move is stored before its turn is removed, so the game as it is read here has not been asked
// for.
void EngineTurns::enqueue(const Visit& visit) {
  auto job = arena_.read([&](const Moment& at) {
    return still_awaiting(at.sql, visit.id, visit.plies()).transform([&](const Visit& current) {
      return move_job(at.sql, current.id, engine_with_id(at.sql, current.engine), current.record);
    });
  });
  if (!job) return;
  line_up({visit.id, visit.network.value_or(""), std::move(*job),
           std::bind_front(&EngineTurns::store, this, visit.id, visit.plies())});
}

void EngineTurns::line_up(Turn turn) {
  turn.lap = lap_ + 1;
  for (const Turn& other : turns_)
    if (other.network == turn.network) turn.lap = std::max(turn.lap, other.lap + 1);
  const auto later = std::ranges::upper_bound(turns_, turn.lap, {}, &Turn::lap);
  turns_.insert(later, std::move(turn));
  dispatch();
}

void EngineTurns::dispatch() {
  has_changed_.notify_all();
  auto thinking =
      static_cast<std::size_t>(std::ranges::count(turns_, Stage::Thinking, &Turn::stage));
  for (Turn& turn : turns_) {
    if (is_closed_ || thinking >= workers_.move_width()) return;
    if (turn.stage != Stage::Queued) continue;
    turn.stage = Stage::Thinking;
    ++thinking;
    lap_ = std::max(lap_, turn.lap);
    workers_.submit(turn.job,
                    [this, game = turn.game, ply = turn.job.opening.size()](
                        const worker::JobResult& result) { take(game, ply, result.record); });
  }
}

// While an engine is compiled, its turn leaves the worker to others.
bool EngineTurns::try_again(Turn& turn, const Error& error) {
  if (error.code != worker::kNotBuilt || std::exchange(turn.was_prepared, true)) {
    spdlog::warn("The move {} failed: {}", turn.job.id, error.message);
    if (!is_worth_another_try(arena_.config, turn.failures++, error)) return false;
    turn.stage = Stage::Queued;
    return true;
  }
  turn.stage = Stage::Compiling;
  const std::size_t ply = turn.job.opening.size();
  workers_.prepare(turn.job.seats[Visit::side_at(ply)].engine, turn.job.game,
                   [this, game = turn.game, ply](const Result<>&) {
                     const std::scoped_lock lock(mutex_);
                     if (const auto ready = find(game, ply); ready != turns_.end())
                       ready->stage = Stage::Queued;
                     dispatch();
                   });
  return true;
}

void EngineTurns::take(const std::string& game, std::size_t ply, const referee::Record& result) {
  std::unique_lock lock(mutex_);
  const auto turn = find(game, ply);
  // A move that a shutdown stopped is no failure.
  if (turn == turns_.end() || is_closed_ ||
      (result.failure && result.failure->error.code == "interrupted"))
    return;
  if (!result.failure || !try_again(*turn, result.failure->error)) {
    const auto on_done = turn->on_done;
    lock.unlock();
    on_done(result);
    lock.lock();
    if (const auto done = find(game, ply); done != turns_.end()) turns_.erase(done);
  }
  dispatch();
}

void EngineTurns::store(const std::string& id, std::size_t ply, const referee::Record& result) const
    try {
  const bool has_counted = arena_.write_quietly([&](const Moment& at) {
    auto visit = still_awaiting(at.sql, id, ply);
    if (visit) play_for_engine(at, *visit, result);
    return visit && visit->is_counted;
  });
  if (has_counted) arena_.store->note_change();
} catch (const std::exception& error) {
  spdlog::error("A move against a person was not stored: {}", error.what());
}

}  // namespace drydock::server
