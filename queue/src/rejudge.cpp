#include "rejudge.h"

#include <algorithm>
#include <format>

#include "drydock/referee/play.h"
#include "drydock/referee/text.h"

namespace drydock::queue {
namespace {

using referee::MoveRecord;
using referee::Reason;
using referee::Record;
using referee::Side;

constexpr std::size_t kHandshakeTurns = 3;
constexpr std::uint64_t kMaxWeighedBytes = kMaxPages * kPageBytes + kMaxFileBytes + kMaxModuleBytes;

bool is_possible(const referee::Usage& usage, Milliseconds limit) {
  const DockingWeight weight(usage.memory_bytes);
  return usage.memory_bytes <= kMaxWeighedBytes && usage.memory_bytes == weight.memory_bytes() &&
         usage.instructions <= weight.budget_for(limit) &&
         usage.charged == weight.charge_for(usage.instructions);
}

// What `side` said in the turn that ended the game with no move, if it had one.
std::optional<std::string> last_words(const Record& record, Side side) {
  const referee::Outcome outcome = record.outcome;
  if (outcome.winner == side)
    return outcome.reason == Reason::Declaration ? std::optional("bestmove win\n") : std::nullopt;
  switch (outcome.reason) {
    case Reason::IllegalDeclaration: return "bestmove win\n";
    case Reason::Resign:
      return record.settings.game == referee::GameKind::Chess ? "bestmove 0000\n"
                                                              : "bestmove resign\n";
    case Reason::IllegalMove: return "bestmove\n";
    case Reason::Timeout:
    case Reason::Crash: return "";
    default: return {};
  }
}

// One side of a claim.
class Reciter final : public Player {
 public:
  Reciter(const worker::Job& job, Claim& claim, Side side)
      : outputs_(std::move(claim.outputs[side])), has_transcript_(job.wants_transcripts) {
    const Record& record = claim.record;
    for (const MoveRecord& move : record.moves | std::views::drop(job.opening.size()))
      if (move.side == side) moves_.push_back(&move);
    if (record.outcome.winner == opponent_of(side)) loss_ = record.outcome.reason;
    if (!has_transcript_) make_up_outputs(record, side);
  }

  Result<Turn> take_turn(std::string_view input, Milliseconds limit) override {
    if (turns_ == outputs_.size()) return false_result("the game goes on after its end");
    Turn turn;
    turn.output = std::move(outputs_[turns_++]);
    if (has_transcript_) transcript.push_back({std::string(input), turn.output});
    if (turns_ == outputs_.size() && loss_ == Reason::Timeout) turn.end = TurnEnd::Timeout;
    if (turns_ == outputs_.size() && (loss_ == Reason::Crash || loss_ == Reason::NoHandshake))
      turn.end = TurnEnd::Crash;
    if (turns_ <= kHandshakeTurns || turns_ > kHandshakeTurns + moves_.size()) return turn;

    const referee::Usage& usage = moves_[turns_ - kHandshakeTurns - 1]->usage;
    if (!is_possible(usage, limit)) return false_result("a move's counts are late or impossible");
    turn.instructions = usage.instructions;
    turn.charged = usage.charged;
    turn.memory_bytes = usage.memory_bytes;
    return turn;
  }

  bool has_more_to_say() const { return has_transcript_ && turns_ < outputs_.size(); }

  worker::Transcript transcript;

 private:
  void make_up_outputs(const Record& record, Side side) {
    outputs_.clear();
    for (const referee::Exchange& exchange : referee::handshake_of(record.settings.game))
      outputs_.push_back(std::string(exchange.reply) + '\n');
    for (const MoveRecord* move : moves_) outputs_.push_back(output_for(*move));
    if (auto words = last_words(record, side)) outputs_.push_back(std::move(*words));
  }

  std::vector<std::string> outputs_;
  bool has_transcript_;
  std::vector<const MoveRecord*> moves_;
  std::optional<Reason> loss_;
  std::size_t turns_ = 0;
};

// A record holds names as they are safe to print.
bool is_of(referee::GameSettings wanted, const referee::GameSettings& claimed) {
  for (const Side side : referee::kSides)
    wanted.players[side].name = referee::printable(wanted.players[side].name);
  return wanted == claimed;
}

}  // namespace

Result<worker::JobResult> rejudge(const worker::Job& job, Claim claim) {
  const Record& claimed = claim.record;
  if (claimed.failure) return void_result(job, *claimed.failure);
  const referee::GameSettings settings = settings_of(job);
  if (!is_of(settings, claimed.settings)) return false_result("it is the record of another game");

  Reciter first(job, claim, Side::First);
  Reciter second(job, claim, Side::Second);
  Record judged = play_game(settings, first, second);
  if (judged.failure) return std::unexpected(judged.failure->error);
  if (judged.moves != claimed.moves) {
    const auto wrong = std::ranges::mismatch(judged.moves, claimed.moves).in1;
    return false_result(
        std::format("the referee does not accept ply {}", wrong - judged.moves.begin() + 1));
  }
  if (judged.outcome != claimed.outcome) return false_result("the referee rules otherwise");
  if (first.has_more_to_say() || second.has_more_to_say())
    return false_result("a transcript goes on after the game");
  // Only the worker saw why an engine crashed.
  judged.explanation = referee::printable(claimed.explanation, referee::kMaxMessageCharacters);
  return worker::JobResult{
      job.id, std::move(judged), {std::move(first.transcript), std::move(second.transcript)}};
}

worker::JobResult void_result(const worker::Job& job, referee::ArenaFailure failure) {
  std::string explanation = "The game is void. " + failure.error.message;
  return {job.id,
          {settings_of(job),
           {},
           referee::no_winner(Reason::Void),
           std::move(explanation),
           std::move(failure)}};
}

}  // namespace drydock::queue
