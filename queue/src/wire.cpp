// A message is a line of JSON, and then any bytes that it describes.

#include "wire.h"

#include <format>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "drydock/aotc/sha256.h"
#include "drydock/queue/access.h"
#include "drydock/referee/text.h"
#include "subjects.h"

namespace drydock::queue {
namespace {

using Json = nlohmann::json;
using referee::Side;
using Rule = referee::Adjudication::Rule;

constexpr std::size_t kMaxHeadBytes = 64 * kKiB;

std::string line_of(const Json& head) {
  return head.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

void require(bool holds) {
  if (!holds) throw std::invalid_argument("out of range");
}

std::string_view take_bytes(std::string_view& rest, std::size_t count) {
  require(count <= rest.size());
  return std::exchange(rest, rest.substr(count)).substr(0, count);
}

// `read` gets the head and what follows it, and throws at whatever it does not like.
template <typename Read>
auto decoded(std::string_view bytes, const Read& read)
    -> std::optional<std::invoke_result_t<Read, const Json&, std::string_view>> try {
  const std::size_t end = bytes.find('\n');
  require(end <= kMaxHeadBytes);
  return read(Json::parse(bytes.substr(0, end)), bytes.substr(end + 1));
} catch (const std::exception&) {
  return std::nullopt;
}

template <typename Integer = std::uint64_t>
Integer count_in(const Json& value, std::uint64_t least = 0,
                 std::uint64_t most = std::numeric_limits<Integer>::max()) {
  require(value.is_number_unsigned());
  const auto count = value.get<std::uint64_t>();
  require(count >= least && count <= most);
  return static_cast<Integer>(count);
}

const std::string& text_in(const Json& value) { return value.get_ref<const std::string&>(); }

const std::string& token_in(const Json& value) {
  require(is_token(text_in(value)));
  return text_in(value);
}

const std::string& hash_in(const Json& value) {
  const std::string& hash = text_in(value);
  require(hash.size() == kSha256Digits &&
          hash.find_first_not_of("0123456789abcdef") == std::string_view::npos);
  return hash;
}

const Json::array_t& list_in(const Json& value, std::size_t most) {
  require(value.size() <= most);
  return value.get_ref<const Json::array_t&>();
}

Json json_of(const worker::Seat& seat) {
  Json files = Json::array();
  for (const auto& [path, hash] : seat.engine.files)
    files.push_back({{"path", path}, {"sha256", hash}});
  return {{"name", referee::printable(seat.name)},
          {"sha256", seat.engine.sha256},
          {"files", files},
          {"movetime", seat.movetime.count()}};
}

worker::Seat seat_in(const Json& json) {
  // With bare braces for the engine, GCC would free its hash twice when the time is refused.
  worker::Seat seat{referee::printable(text_in(json.at("name"))),
                    worker::EngineRef{hash_in(json.at("sha256")), {}},
                    Milliseconds(count_in(json.at("movetime"), 1, kMaxMoveTime.count()))};
  for (const Json& file : list_in(json.at("files"), kMaxFiles))
    seat.engine.files.push_back({text_in(file.at("path")), hash_in(file.at("sha256"))});
  return seat;
}

Json json_of(const std::optional<Rule>& rule) {
  return rule ? Json{rule->centipawns, rule->moves, rule->after_move} : Json();
}

std::optional<Rule> rule_in(const Json& json) {
  if (json.is_null()) return {};
  return Rule{count_in<int>(json.at(0)), count_in<int>(json.at(1), 1), count_in<int>(json.at(2))};
}

referee::ArenaFailure failure_in(const Json& json) {
  const auto line = [&](const char* field) {
    return referee::printable(text_in(json.at(field)), referee::kMaxMessageCharacters);
  };
  return {referee::kSides[count_in(json.at("side"), 0, 1)],
          {token_in(json.at("code")), line("message"), line("hint")}};
}

}  // namespace

std::unexpected<Error> false_result(std::string_view fault) {
  return failure(kFalseResult, std::format("its result is false: {}", fault), "");
}

std::string encode(const Order& order) {
  const worker::Job& job = order.job;
  return line_of({{"sender", order.sender},
                  {"id", job.id},
                  {"rulesVersion", job.rules_version},
                  {"game", name_of(job.game)},
                  {"seed", job.seed},
                  {"start", job.start ? Json(*job.start) : Json()},
                  {"opening", job.opening},
                  {"seats", Json::array({json_of(job.seats.first), json_of(job.seats.second)})},
                  {"win", json_of(job.adjudication.win)},
                  {"draw", json_of(job.adjudication.draw)},
                  {"wantsTranscripts", job.wants_transcripts},
                  {"wantsMoves", order.wants_moves}});
}

std::optional<Order> decode_order(std::string_view bytes) {
  return decoded(bytes, [](const Json& head, std::string_view) {
    worker::Job job{.id = token_in(head.at("id")),
                    .rules_version = count_in<int>(head.at("rulesVersion")),
                    .game = referee::parse_game_kind(text_in(head.at("game"))).value(),
                    .seed = count_in(head.at("seed"), 0, kMaxSeed),
                    .seats = {seat_in(head.at("seats").at(0)), seat_in(head.at("seats").at(1))},
                    .adjudication = {rule_in(head.at("win")), rule_in(head.at("draw"))},
                    .wants_transcripts = head.at("wantsTranscripts").get<bool>()};
    if (!head.at("start").is_null()) job.start = text_in(head.at("start"));
    for (const Json& move : list_in(head.at("opening"), kMaxPlies))
      job.opening.push_back(text_in(move));
    return Order{token_in(head.at("sender")), std::move(job), head.at("wantsMoves").get<bool>()};
  });
}

std::string encode(const worker::JobResult& result) {
  if (const auto& failed = result.record.failure)
    return line_of({{"failure",
                     {{"side", std::to_underlying(failed->side)},
                      {"code", failed->error.code},
                      {"message", failed->error.message},
                      {"hint", failed->error.hint}}}});
  std::string body = to_json(result.record).dump();
  Json head{{"record", body.size()}};
  for (const Side side : referee::kSides) {
    Json& sizes = head["outputs"].emplace_back(Json::array());
    for (const worker::Spoken& turn : result.transcripts[side]) {
      sizes.push_back(turn.output.size());
      body += turn.output;
    }
  }
  return line_of(head) + body;
}

Result<Claim> decode_claim(std::string_view bytes) {
  auto read = decoded(bytes, [](const Json& head, std::string_view rest) {
    Claim claim;
    if (head.contains("failure")) {
      claim.record.failure = failure_in(head.at("failure"));
      return claim;
    }
    claim.record = referee::parse_record(take_bytes(rest, count_in(head.at("record")))).value();
    for (const Side side : referee::kSides)
      for (const Json& size : list_in(head.at("outputs").at(std::to_underlying(side)), kMaxPlies))
        claim.outputs[side].emplace_back(take_bytes(rest, count_in(size, 0, kMaxTurnOutputBytes)));
    require(rest.empty());
    return claim;
  });
  if (!read) return false_result("it cannot be read");
  return std::move(*read);
}

std::string encode(const Chunk& chunk) {
  return line_of({{"name", chunk.name}, {"offset", chunk.offset}, {"total", chunk.total}})
      .append(chunk.bytes);
}

std::optional<Chunk> decode_chunk(std::string_view bytes, std::size_t most_total) {
  return decoded(bytes, [&](const Json& head, std::string_view rest) {
    const std::size_t total = count_in(head.at("total"), rest.size(), most_total);
    const std::size_t offset = count_in(head.at("offset"), 0, total - rest.size());
    require(!rest.empty() || total == 0);
    return Chunk{token_in(head.at("name")), offset, total, rest};
  });
}

std::string encode(const FileRequest& request) {
  return line_of({{"job", request.job}, {"sha256", request.sha256}, {"offset", request.offset}});
}

std::optional<FileRequest> decode_file_request(std::string_view bytes) {
  return decoded(bytes, [](const Json& head, std::string_view) {
    return FileRequest{token_in(head.at("job")), hash_in(head.at("sha256")),
                       count_in(head.at("offset"), 0, kMaxFileBytes)};
  });
}

std::string output_for(const referee::MoveRecord& move) {
  using Type = referee::Evaluation::Type;
  const auto& [depth, nodes, evaluation] = move.search;
  std::string output;
  if (evaluation) {
    output = "info";
    if (depth) output += std::format(" depth {}", *depth);
    if (nodes) output += std::format(" nodes {}", *nodes);
    if (evaluation->type == Type::Centipawns)
      output += " score cp ";
    else
      output += evaluation->type == Type::Mate ? " score mate +" : " score mate -";
    if (evaluation->value) output += std::to_string(*evaluation->value);
    output += '\n';
  }
  return output + "bestmove " + move.move + '\n';
}

std::string encode(const LiveMove& live) {
  const auto [instructions, charged, memory_bytes] = live.move.usage;
  return line_of({live.job, live.ply, instructions, charged, memory_bytes}) + output_for(live.move);
}

std::optional<LiveMove> decode_live_move(std::string_view bytes) {
  return decoded(bytes, [](const Json& head, std::string_view rest) {
    const auto count_at = [&](std::size_t place) { return count_in(head.at(place), 0, kMaxSeed); };
    const referee::MoveReply reply = referee::read_move_reply(rest).value();
    return LiveMove{token_in(head.at(0)),
                    count_at(1),
                    {{}, reply.answer, "", {count_at(2), count_at(3), count_at(4)}, reply.search}};
  });
}

std::string encode(const Presence& presence) {
  return line_of(
      {{"version", presence.version}, {"jobs", presence.width}, {"lease", presence.lease.count()}});
}

std::optional<Presence> decode_presence(std::string_view bytes) {
  return decoded(bytes, [](const Json& head, std::string_view) {
    return Presence{token_in(head.at("version")), count_in(head.at("jobs"), 0, kMaxWorkerWidth),
                    Milliseconds(count_in(head.at("lease"), 1, kLongestLease.count()))};
  });
}

}  // namespace drydock::queue
