// What senders and workers say to each other. Anyone on the broker may have written what is read
// here, so a reader takes any bytes, and gives only values within the contract's limits.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "drydock/worker/job.h"

namespace drydock::queue {

// Both sides' output at its limit, and a record.
inline constexpr std::size_t kMaxResultBytes = 2 * (kMaxGameOutputBytes + kMiB);
inline constexpr std::size_t kMaxWorkerWidth = 1024;

// The failure of a job that every worker who took it has left unfinished.
inline constexpr const char* kWorkersLost = "workers_lost";
// The failure of a job that a worker gives back.
inline constexpr const char* kGivenBack = "interrupted";
inline constexpr const char* kFalseResult = "false_result";
// A sender's answer to the id of a job that it still waits for.
inline constexpr const char* kWanted = "yes";

inline bool is_given_back(const referee::Record& record) {
  return record.failure && record.failure->error.code == kGivenBack;
}

std::unexpected<Error> false_result(std::string_view fault);

// A game for a worker to play.
struct Order {
  std::string sender;
  worker::Job job;
  bool wants_moves = false;
};
std::string encode(const Order& order);
std::optional<Order> decode_order(std::string_view bytes);

// What a worker says came of a job. The engines' input follows from the record, and is left out.
struct Claim {
  // Of a void game, only the failure.
  referee::Record record;
  referee::BySide<std::vector<std::string>> outputs = {};
};
std::string encode(const worker::JobResult& result);
Result<Claim> decode_claim(std::string_view bytes);

// A piece of something that may not fit in a message: a job's result, or a file.
struct Chunk {
  std::string name;
  std::size_t offset = 0;
  std::size_t total = 0;
  std::string_view bytes = {};

  static Chunk of(std::string name, std::string_view whole, std::size_t offset, std::size_t most) {
    return {std::move(name), offset, whole.size(), whole.substr(offset, most)};
  }
};
std::string encode(const Chunk& chunk);
// The chunk points into `bytes`.
std::optional<Chunk> decode_chunk(std::string_view bytes, std::size_t most_total);

struct FileRequest {
  std::string job;
  std::string sha256;
  std::size_t offset = 0;
};
std::string encode(const FileRequest& request);
std::optional<FileRequest> decode_file_request(std::string_view bytes);

// A move for spectators. It has yet to be judged, and has no side or notation.
struct LiveMove {
  std::string job;
  std::size_t ply = 0;
  referee::MoveRecord move;
};
std::string encode(const LiveMove& live);
std::optional<LiveMove> decode_live_move(std::string_view bytes);
// The least that an engine could have said to have this move recorded.
std::string output_for(const referee::MoveRecord& move);

struct Presence {
  std::string version;
  // 0 from a worker that is leaving.
  std::size_t width = 0;
  Milliseconds lease{};
};
std::string encode(const Presence& presence);
std::optional<Presence> decode_presence(std::string_view bytes);

}  // namespace drydock::queue
