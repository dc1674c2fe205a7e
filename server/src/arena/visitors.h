// The rules of a game against a person, from its start to its deletion. None touches a rating, or
// an engine's standing.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arena/arena.h"
#include "store/visits.h"

namespace drydock::server {

struct VisitRequest {
  std::string engine;
  referee::Side side;
  std::string network;
  std::optional<std::string> country;
};

bool plays_visitors(const Entry& engine);
// Gives the engine, and changes nothing.
Answer<Entry> check_visit(const Moment& at, const VisitRequest& request);
// Only who has `token` can read the game or play in it.
Answer<Visit> start_visit(const Moment& at, const VisitRequest& request, std::string_view token);
Answer<Visit> owned_visit(Sql& sql, std::string_view id, std::string_view token);

// What the person may send: legal moves, and `win` when an entering king may be declared.
std::vector<std::string> answers_open_to(const Visit& visit);

// `ply` is how many moves the person has seen. Doing any of these again changes nothing.
Answer<> play_for_person(const Moment& at, Visit& visit, std::size_t ply, const std::string& move);
Answer<> resign(const Moment& at, Visit& visit);
Answer<> set_shared(const Moment& at, Visit& visit, bool is_shared);

// For a game that awaits the engine.
void play_for_engine(const Moment& at, Visit& visit, const referee::Record& result);

// Ends the games that their person or their engine has left, and deletes what is old.
void expire_visits(const Moment& at);
// The time for which the arena was stopped is not held against anyone.
void restart_visit_clocks(const Moment& at);

}  // namespace drydock::server
