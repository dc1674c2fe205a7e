// What travels between senders and workers, and what a sender believes of it.

#include <gtest/gtest.h>

#include <set>

#include "drydock/aotc/sha256.h"
#include "engine_supply.h"
#include "random_player.h"
#include "rejudge.h"

namespace drydock::queue {
namespace {

using referee::GameKind;
using referee::Reason;
using referee::Record;
using referee::Side;
using worker::Job;
using worker::JobResult;

Job random_job(std::mt19937_64& random) {
  const auto seat = [&] {
    worker::Seat made{"将棋 \"x\"", {sha256("a"), {}}, Milliseconds(1 + random() % 3)};
    for (std::size_t n = random() % 3; n > 0; --n)
      made.engine.files.push_back({std::format("books/{}", n), sha256("b")});
    return made;
  };
  Job job{.id = std::to_string(random()),
          .game = referee::kGameKinds[random() % 2],
          .seed = random() & kMaxSeed,
          .seats = {seat(), seat()},
          .wants_transcripts = random() % 2 == 0};
  const bool is_chess = job.game == GameKind::Chess;
  if (random() % 3 == 0)
    job.opening = {is_chess ? "e2e4" : "7g7f"};
  else if (random() % 2 == 0)
    job.start = is_chess ? "4k3/8/8/8/8/8/8/RQ2K3 b - - 0 1" : "4k4/9/9/9/9/9/9/9/4K4 w G 1";
  if (random() % 4 == 0) job.adjudication = {{{30, 1, 0}}, {{40, 1, 20}}};
  return job;
}

JobResult random_result(const Job& job, std::mt19937_64& random) {
  const std::array endings{turn_of(TurnEnd::Timeout, "bestmove e2e4\n"),
                           turn_of(TurnEnd::Crash, std::string("\0\n", 2)),
                           turn_of(TurnEnd::Waiting, "bestmove resign\n"),
                           turn_of(TurnEnd::Waiting, "bestmove 0000\n"),
                           turn_of(TurnEnd::Waiting, "bestmove win\n"),
                           turn_of(TurnEnd::Waiting, "bestmove \xfe\n"),
                           turn_of(TurnEnd::Waiting, "nothing")};
  const std::size_t turns = random() % (random() % 4 == 0 ? 600 : 30);
  return RandomPlayer(job, turns, endings[random() % endings.size()]).play();
}

Result<JobResult> received(const Job& job, std::string_view bytes) {
  return decode_claim(bytes).and_then([&](Claim claim) { return rejudge(job, std::move(claim)); });
}

std::string text_of(const JobResult& result) {
  std::string text = result.id + result.record.explanation;
  for (const Side side : referee::kSides)
    for (const auto& [input, output] : result.transcripts[side])
      text += std::format("{}<{}>{}", name_of(side), input, output);
  return text;
}

TEST(Wire, JobsAndResultsComeBackAsTheyWent) {
  std::mt19937_64 random(1);  // NOLINT(bugprone-random-generator-seed)
  std::set<Reason> reasons;
  for (int round = 0; round < 400; ++round) {
    SCOPED_TRACE(round);
    const Job job = random_job(random);
    const Order order = decode_order(encode(Order{"me", job, true})).value();
    EXPECT_TRUE(settings_of(order.job) == settings_of(job));
    EXPECT_EQ(order.job.seats.second.engine.content_hash(), job.seats.second.engine.content_hash());

    const JobResult sent = random_result(order.job, random);
    const auto got = received(job, encode(sent));
    ASSERT_TRUE(got) << got.error().message << ": " << sent.record.explanation;
    EXPECT_TRUE(records_agree(got->record, sent.record) &&
                got->record.outcome == sent.record.outcome);
    EXPECT_EQ(text_of(*got), text_of(sent));
    reasons.insert(sent.record.outcome.reason);
  }
  for (const Reason reason :
       {Reason::Checkmate, Reason::MaxMoves, Reason::IllegalDeclaration, Reason::IllegalMove,
        Reason::Resign, Reason::Timeout, Reason::Crash, Reason::NoHandshake, Reason::Adjudication})
    EXPECT_TRUE(reasons.contains(reason)) << name_of(reason);
}

TEST(Wire, DamagedMessagesAreRefusedOrStillLawful) {
  std::mt19937_64 random(2);  // NOLINT(bugprone-random-generator-seed)
  const auto damaged = [&](std::string bytes) {
    const std::size_t at = random() % bytes.size();
    constexpr std::string_view kTricky = "0189-e\"[{,\n\xff";
    if (random() % 4 == 0) return bytes.substr(0, at);
    return bytes.replace(at, random() % 2, 1, kTricky[random() % kTricky.size()]);
  };
  int refused = 0;
  for (int round = 0; round < 2000; ++round) {
    const Job job = random_job(random);
    if (const auto order = decode_order(damaged(encode(Order{"me", job}))))
      EXPECT_EQ(order->job.seats.first.engine.sha256.size(), kSha256Digits);
    const JobResult sent = RandomPlayer(job, 9, turn_of(TurnEnd::Timeout, "")).play();
    const auto got = received(job, damaged(encode(sent)));
    refused += got ? 0 : 1;
    if (got) EXPECT_TRUE(got->record.outcome == sent.record.outcome);
  }
  EXPECT_GT(refused, 1500);
  EXPECT_FALSE(decode_order(std::string(30'000, '[') + std::string(30'000, ']') + '\n'));
  EXPECT_FALSE(decode_chunk(encode(Chunk{"a", 3, 4, "xy"}), 9));
  EXPECT_FALSE(decode_chunk(encode(Chunk{"a", 0, 10, "xy"}), 9));
  EXPECT_FALSE(decode_chunk(encode(Chunk{"../a", 0, 2, "xy"}), 9));
}

TEST(Rejudge, AcceptsADeclaration) {
  const Job job{.id = "a",
                .game = GameKind::Shogi,
                .start = "+R+R+B+BK4/GGGGSSSS1/9/9/9/9/9/9/4k4 b - 1",
                .wants_transcripts = false};
  const JobResult won = RandomPlayer(job, 6, turn_of(TurnEnd::Waiting, "bestmove win\n")).play();
  EXPECT_TRUE(received(job, encode(won)).value().record.outcome ==
              referee::win_for(Side::First, Reason::Declaration));
}

struct Lie {
  const char* name;
  void (*tell)(Record&);
};

TEST(Rejudge, RefusesWhatTheRefereeWouldNotHaveWritten) {
  const std::array lies{
      Lie{"another seed", [](Record& r) { ++r.settings.seed; }},
      Lie{"another engine", [](Record& r) { r.settings.players.first.sha256 = sha256("c"); }},
      Lie{"more time", [](Record& r) { r.settings.movetime *= 2; }},
      Lie{"an illegal move", [](Record& r) { r.moves[3].move = "a1a1"; }},
      Lie{"false notation", [](Record& r) { r.moves[3].notation = "<b>"; }},
      Lie{"a false charge", [](Record& r) { --r.moves[3].usage.charged; }},
      Lie{"a late move", [](Record& r) { r.moves[3].usage = {1UL << 40, 1UL << 40, kPageBytes}; }},
      Lie{"the other winner", [](Record& r) { r.outcome.winner = Side::First; }},
      Lie{"a mate", [](Record& r) { r.outcome.reason = Reason::Checkmate; }},
      Lie{"a draw", [](Record& r) { r.outcome = referee::no_winner(Reason::Repetition); }},
      Lie{"no end", [](Record& r) { r.outcome = {}; }},
      Lie{"void for no reason", [](Record& r) { r.outcome = referee::no_winner(Reason::Void); }},
      Lie{"a move left out", [](Record& r) { r.moves.pop_back(); }}};
  for (const bool wants_transcripts : {false, true}) {
    const Job job{.id = "a", .wants_transcripts = wants_transcripts};
    const JobResult truth =
        RandomPlayer(job, 16, turn_of(TurnEnd::Waiting, "bestmove 0000\n")).play();
    ASSERT_TRUE(received(job, encode(truth)));
    for (const auto& [name, tell] : lies) {
      JobResult told = truth;
      tell(told.record);
      EXPECT_EQ(received(job, encode(told)).error_or(Error()).code, kFalseResult) << name;
    }
    JobResult retold = truth;
    retold.transcripts.first.push_back({"", "more"});
    EXPECT_EQ(received(job, encode(retold)).has_value(), !wants_transcripts);
  }
}

TEST(Fetch, TakesOnlyBytesThatMatchTheirHash) {
  const Engine engine{"module", sha256("module"), {{"book", "some moves"}, {"empty", ""}}};
  std::map<std::string, std::string> files;
  for (const char* bytes : {"module", "some moves", ""}) files[sha256(bytes)] = bytes;
  const auto fetch = [&] {
    return fetch_engine("a", worker::EngineRef::of(engine), [&](const FileRequest& request) {
      return encode(Chunk::of(request.sha256, files[request.sha256], request.offset, 4));
    });
  };
  EXPECT_EQ(worker::EngineRef::of(fetch().value()).content_hash(),
            worker::EngineRef::of(engine).content_hash());
  files[sha256("some moves")] = "some mover";
  EXPECT_EQ(fetch().error().code, "blob_damaged");
  files[engine.sha256].resize(kMaxModuleBytes + 1);
  EXPECT_EQ(fetch().error().code, "blob_missing");
}

TEST(Access, ReadsAddressesAndKeepsSecretsOffTheNetwork) {
  EXPECT_EQ(Address::parse("tls://[::1]/")->url(), "tls://[::1]:4222");
  EXPECT_EQ(Address::parse("nats://broker.example:9")->url(), "nats://broker.example:9");
  for (const char* url : {"", "broker", "http://a", "nats://", "nats://a:0", "nats://a:65536",
                          "nats://::1", "nats://a/b", "nats://a,b", "nats://u:p@a"})
    EXPECT_FALSE(Address::parse(url)) << url;

  const Address secured{"broker.example", 1, true};
  const Login login = Login::parse("\xef\xbb\xbf\r\nada:a: b\r\n\r\n", secured).value();
  EXPECT_EQ(login.user + '|' + login.secret, "ada|a: b");
  EXPECT_TRUE(Login::parse("token", secured)->kind == Login::Kind::Token);
  EXPECT_EQ(Login::parse("-BEGIN NATS USER JWT-\r\nNKEY SEED\r\n", {"broker.example"})->secret,
            "-BEGIN NATS USER JWT-\nNKEY SEED\n");
  EXPECT_EQ(Login::parse("-BEGIN NATS USER JWT-\n", {"broker.example"}).error().code, "bad_login");
  EXPECT_FALSE(Login::parse(" \n", secured) || Login::parse("ada\nsecret", secured));
  EXPECT_TRUE(Login::parse("token", {"127.0.0.1"}));
  EXPECT_FALSE(Login::parse("token", {"broker.example"}) || Login::parse("token", {"127.example"}));
}

}  // namespace
}  // namespace drydock::queue
