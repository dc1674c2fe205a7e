#include "arena/director.h"

#include <malloc.h>
#include <spdlog/spdlog.h>

#include "arena/authors.h"
#include "arena/departures.h"
#include "arena/housekeeping.h"
#include "arena/pause.h"
#include "arena/references.h"
#include "arena/schedule.h"

namespace drydock::server {
namespace {

using namespace std::chrono_literals;

// How soon a registration or an operator's command is noticed.
constexpr auto kGlance = 100ms;
constexpr auto kHousekeepingInterval = 1min;
// A sweep also removes what a killed registration left.
constexpr auto kSweepInterval = 1h;
constexpr auto kPauseAfterFailure = 2s;

}  // namespace

Director::Director(const Arena& arena, LiveGames& live, std::unique_ptr<worker::Workers> workers,
                   std::function<void(Standings)> publish, std::function<void(const Moment&)> tidy)
    : arena_(arena),
      live_(live),
      publish_(std::move(publish)),
      tidy_(std::move(tidy)),
      ratings_(arena.read([](const Moment& at) { return RatingBook(at.sql); })),
      workers_(std::move(workers)) {
  step(true);
  thread_ = std::jthread(std::bind_front(&Director::run, this));
}

void Director::settle() {
  for (bool has_more = true; has_more;) {
    step(true);
    const std::scoped_lock lock(posting_);
    has_more = !inbox_.empty();
  }
}

void Director::stop() try {
  thread_ = {};
  const std::scoped_lock lock(stepping_);
  take_news();
  if (!results_.empty()) store_results();
} catch (const std::exception& error) {
  spdlog::error("Games that have ended will be played again: {}", error.what());
}

void Director::run(const std::stop_token& stop) {
  std::string trouble;
  while (!stop.stop_requested()) {
    bool has_failed = false;
    try {
      step(false);
      if (!std::exchange(trouble, "").empty()) spdlog::info("Games go on");
    } catch (const std::exception& error) {
      if (std::exchange(trouble, error.what()) != error.what())
        spdlog::error("Games are held up: {}", trouble);
      has_failed = true;
      // Nobody's time at the gate runs meanwhile.
      const std::scoped_lock lock(stepping_);
      was_paused_ = true;
    }
    std::unique_lock lock(posting_);
    has_news_.wait_for(lock, stop, has_failed ? kPauseAfterFailure : kGlance,
                       [&] { return !has_failed && !inbox_.empty(); });
  }
}

void Director::post(News news) {
  const std::scoped_lock lock(posting_);
  inbox_.push_back(std::move(news));
  has_news_.notify_one();
}

bool Director::take_news() {
  std::unique_lock lock(posting_);
  const std::size_t count = inbox_.size();
  for (std::size_t taken = 0; taken < count; ++taken) {
    const News& news = inbox_.front();
    lock.unlock();
    news();
    lock.lock();
    inbox_.pop_front();
  }
  return count > 0;
}

// Waiting for the disk takes longer than all else that a result costs, so they share one wait.
void Director::store_results() {
  std::vector<std::pair<GameKind, referee::Meeting>> meetings;
  arena_.write([&](const Moment& at) {
    for (const PackedResult& result : results_)
      if (const auto meeting = take_result(at, result))
        meetings.emplace_back(result.record.settings.game, *meeting);
  });
  for (const auto& [game, meeting] : meetings) ratings_.add(game, meeting);
  for (const PackedResult& result : std::exchange(results_, {})) {
    running_.erase(result.id);
    live_.end(result.id);
  }
}

Standings Director::current_standings() {
  return arena_.read([&](const Moment& at) {
    ratings_.solve(at.sql);
    return make_standings(at, ratings_);
  });
}

void Director::step(bool is_forced) {
  const std::scoped_lock lock(stepping_);
  if (arena_.store->notice_outside_change()) ratings_.mark_stale();
  watch_disk();
  const Time now = arena_.now();
  // Before the news, so that a day's ratings are those of its start.
  if (is_forced || abs(now - house_kept_at_) >= kHousekeepingInterval ||
      start_of_day(now) != start_of_day(house_kept_at_))
    keep_house();
  const bool had_news = take_news() || !results_.empty();
  if (!results_.empty()) store_results();
  const std::uint64_t generation = arena_.store->generation();
  const std::size_t width = workers_->width();
  if (std::exchange(width_, width) != width) next_step_ = now;
  if (!had_news && generation == generation_ && now < next_step_) return;

  publish_(current_standings());
  compile_next();
  start_games();
  generation_ = generation;
}

void Director::watch_disk() {
  const bool has_room = arena_.has_room();
  if (std::exchange(has_room_, has_room) == has_room) return;
  was_paused_ = true;
  next_step_ = {};
  if (has_room)
    spdlog::info("The disk has room again");
  else
    spdlog::error("The disk has under {} MiB free, so nothing new is taken or started",
                  arena_.config.min_free_mib);
}

void Director::keep_house() {
  const Time now = arena_.now();
  const bool is_new_day = start_of_day(now) != start_of_day(house_kept_at_);
  const Standings standings = is_new_day ? current_standings() : Standings();
  const bool has_expired = arena_.write([&](const Moment& at) {
    if (is_new_day) record_history(at, standings);
    const bool is_paused = pause_of(at).has_value() || workers_->width() == 0 || !has_room_;
    if (!std::exchange(was_paused_, is_paused) && !is_paused)
      run_gate_clocks(at, now - house_kept_at_);
    tidy_(at);
    return expire(at);
  });
  // Each of the allocator's pools would keep the most that its threads have ever needed.
  malloc_trim(0);
  house_kept_at_ = now;
  next_step_ = now;
  if (!has_expired && now < swept_at_ + kSweepInterval) return;
  arena_.write([&](const Moment& at) {
    arena_.blobs.keep_only(blobs_in_use(at.sql));
    workers_->keep_only(engines_in_use(at.sql));
  });
  swept_at_ = now;
}

// What the gate needs comes first. Until their game has an entrant, only visitors need the
// operators' engines.
void Director::compile_next() {
  if (is_compiling_ || !has_room_) return;
  arena_.read([&](const Moment& at) {
    const auto has_entrant = [&](GameKind game) {
      return at.sql.number(
                 "SELECT 1 FROM engines WHERE retired_at IS NULL AND NOT is_reference AND +game = "
                 "? LIMIT 1",
                 {game}) != 0;
    };
    std::vector<Entry> waiting =
        engines_where(at.sql, "retired_at IS NULL AND compiled_at IS NULL");
    std::erase_if(waiting, [&](const Entry& engine) {
      return (compile_retries_.contains(engine.id) && at.now < compile_retries_[engine.id]) ||
             (at.config.visitor_games_per_day == 0 && !has_entrant(engine.game));
    });
    if (waiting.empty()) return;
    const Entry next = std::ranges::max(waiting, {}, [&](const Entry& engine) {
      return std::tuple(has_entrant(engine.game), is_gate_engine(engine),
                        verification_of(engine.author, at.config, at.now).is_verified(),
                        -engine.id);
    });
    workers_->prepare(contents_of(at.sql, next), next.game, [this, next](const Result<>& built) {
      post([=, this] { finish_compiling(next, built); });
    });
    is_compiling_ = true;
  });
}

void Director::finish_compiling(const Entry& engine, const Result<>& built) {
  if (!built) spdlog::warn("{} was not compiled: {}", engine.name, built.error().message);
  arena_.write([&](const Moment& at) {
    if (built)
      at.sql.run("UPDATE engines SET compiled_at = ? WHERE id = ?", {at.now, engine.id});
    else if (built.error().code == kNotCompiled.code && !engine.is_reference)
      retire(at, engine, kNotCompiled);
    else
      compile_retries_[engine.id] = at.now + std::chrono::seconds(at.config.retry_seconds);
  });
  is_compiling_ = false;
}

// A game that waits to be tried again keeps its worker, so that a broken machine voids few.
void Director::start_games() {
  const auto propose = [&](const Moment& at) {
    return has_room_ && fixtures_under_way(at.sql).size() < workers_->width()
               ? next_game(at, ratings_)
               : std::nullopt;
  };
  if (auto game = arena_.read(propose))
    arena_.write([&](const Moment& at) {
      for (; game; game = propose(at)) start_fixture(at, game->kind, game->engines);
    });

  arena_.read([&](const Moment& at) {
    next_step_ = Time::max();
    const auto step_at = [&](Time time) {
      if (time > at.now) next_step_ = std::min(next_step_, time);
    };
    step_at(next_official_time(at));
    for (const auto& [engine, time] : compile_retries_) step_at(time);
    for (const Fixture& fixture : fixtures_under_way(at.sql)) {
      step_at(fixture.not_before);
      if (fixture.not_before <= at.now && !running_.contains(fixture.id))
        submit(job_of(at.sql, fixture));
    }
  });
}

void Director::submit(worker::Job job) {
  running_.insert(job.id);
  live_.begin(job.id);
  worker::Progress on_move = std::bind_front(&LiveGames::add, &live_, job.id);
  const auto on_done = [this](worker::JobResult finished) {
    post([this, result = pack(std::move(finished))] mutable {
      results_.push_back(std::move(result));
    });
  };
  workers_->submit(std::move(job), on_done, std::move(on_move));
}

}  // namespace drydock::server
