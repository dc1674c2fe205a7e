#include "rounds/tables.h"

#include "arena/moves.h"

#include <spdlog/spdlog.h>

#include <format>

#include "rounds/line.h"

namespace drydock::server {
namespace {

constexpr std::chrono::seconds kPauseAfterOwnFailure{2};

}  // namespace

// One thread at a time has it.
struct Tables::Table {
  Round round;
  RoundBoard board;
  referee::Record record;
  referee::Game game = game_of(record);
  int failed_calls = 0;

  bool is_over() const { return record.outcome.is_over(); }
  const RoundPlayer& mover() const { return round.players[seat_of(game.to_move(), board.number)]; }

  referee::MoveRecord& play(const std::string& move) {
    add_move(game, move, record);
    failed_calls = 0;
    record.outcome = game.outcome();
    if (!is_over() && record.moves.size() >= kMostRoundPlies)
      record.outcome = no_winner(referee::Reason::MaxMoves);
    return record.moves.back();
  }

  void stop(std::string cause) {
    board.stop_cause = std::move(cause);
    record.outcome = no_winner(referee::Reason::Void);
  }
};

Tables::Tables(const Arena& arena, RoundSupplies supplies, EngineTurns& turns,
               std::size_t engine_width)
    : arena_(arena), supplies_(std::move(supplies)), turns_(turns) {
  arena_.write(stop_open_rounds);
  rotas_.try_emplace("", engine_width);
  for (const RoundModel& model : arena_.config.round_models)
    rotas_.try_emplace(
        model.name, model.calls_at_once,
        [this, &asked = *supplies_.models.at(model.name)] { asked.wait_for_turn(cancellation_); });
}

// A task of one rota may add to another, so none is destroyed until all have stopped.
Tables::~Tables() {
  cancellation_.cancel();
  for (auto& [name, rota] : rotas_) rota.close();
  clerk_.close();
}

Answer<std::string> Tables::start(const RoundRequest& request) {
  std::vector<Held> admitted;
  auto id = arena_.write_quietly([&](const Moment& at) {
    auto created = create_round(at, supplies_, request);
    admitted = admit(at);
    return created;
  });
  for (const Held& table : admitted) go_on(table);
  return id;
}

Tables::Sights Tables::sights_of(const std::string& round) const {
  const std::scoped_lock lock(watching_);
  const auto found = sights_.find(round);
  return found == sights_.end() ? Sights() : found->second;
}

std::vector<Tables::Held> Tables::admit(const Moment& at) {
  std::vector<Held> tables;
  for (const Round& round : admit_rounds(at))
    for (const RoundBoard& board : boards_of(at.sql, round))
      tables.push_back(
          std::make_shared<Table>(round, board, record_of(at.sql, round, board.number)));
  return tables;
}

void Tables::go_on(const Held& table, Clock::duration delay) {
  while (!table->is_over()) {
    const auto forced = decision::forced_move(table->game);
    if (!forced) break;
    table->play(forced->move);
  }
  auto sight = std::make_shared<const Sight>(
      table->record, glance_at(table->game, table->record, table->board.number),
      table->failed_calls);
  {
    const std::scoped_lock lock(watching_);
    sights_[table->round.id][table->board.number].swap(sight);
  }
  const RoundPlayer& mover = table->mover();
  Rota& rota = table->is_over() ? clerk_ : rotas_.at(mover.engine ? "" : mover.name);
  rota.add(table->round.number, [this, table] { step(table); }, delay);
}

void Tables::step(const Held& table) {
  Clock::duration pause{};
  try {
    if (table->is_over()) {
      finish(table);
      return;
    }
    if (const RoundPlayer& mover = table->mover(); mover.engine)
      ask_engine(*table, *mover.engine);
    else
      pause = ask_model(*table, mover.name);
  } catch (const std::exception& error) {
    spdlog::error("Round {} is held up: {}", table->round.id, error.what());
    pause = kPauseAfterOwnFailure;
  }
  // What a shutdown has cut short is nobody's failure.
  if (cancellation_.check() && !turns_.is_closed()) go_on(table, pause);
}

Clock::duration Tables::ask_model(Table& table, const std::string& name) {
  decision::Model& model = *supplies_.models.at(name);
  auto decision = model.ask(table.game, cancellation_);
  if (decision) table.play(decision->move).candidates = std::move(decision->candidates);
  if (decision || !cancellation_.check()) return {};

  const auto pause = model.pause_after(decision.error(), ++table.failed_calls);
  spdlog::warn("Round {}, game {}: call {} to {} failed{}: {}", table.round.id, table.board.number,
               table.failed_calls, name, pause ? "" : ", and the game is stopped",
               decision.error().cause);
  if (!pause) table.stop(kModelFailed);
  return pause.value_or(Milliseconds());
}

void Tables::ask_engine(Table& table, Id id) {
  const auto job = arena_.read([&](const Moment& at) -> std::optional<worker::Job> {
    const Entry engine = engine_with_id(at.sql, id);
    if (!plays_rounds(engine)) return {};
    return move_job(at.sql, std::format("{}-{}", table.round.id, table.board.number), engine,
                    table.record);
  });
  const auto result = job.and_then([&](const worker::Job& next) { return turns_.await(next); });
  if (!job)
    table.stop("engine_left");
  else if (!result || result->failure)
    table.stop("arena_failed");
  else if (result->moves.size() > table.record.moves.size())
    table.play(result->moves.back().move) = result->moves.back();
  else
    table.record.outcome = result->outcome;
}

void Tables::finish(const Held& table) {
  std::vector<Held> admitted;
  const bool has_counted = arena_.write_quietly([&](const Moment& at) {
    const bool is_last = end_round_game(at, table->round, table->board, table->record);
    admitted = admit(at);
    return is_last;
  });
  if (has_counted) arena_.store->note_change();
  {
    const std::scoped_lock lock(watching_);
    sights_[table->round.id].erase(table->board.number);
    if (has_counted) sights_.erase(table->round.id);
  }
  for (const Held& next : admitted) go_on(next);
}

}  // namespace drydock::server
