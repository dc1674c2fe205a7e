// A function for each route. They translate, and the arena decides.
#pragma once

#include <map>

#include "api/http.h"
#include "api/site.h"
#include "arena/engine_turns.h"
#include "arena/live_games.h"
#include "arena/person_check.h"
#include "arena/registrar.h"
#include "arena/standings.h"
#include "forum/word_list.h"
#include "rounds/tables.h"

namespace drydock::server {

// Leaderboards are written with the standings, so that no reader waits for a long one.
struct Published {
  Standings standings;
  std::map<GameKind, Reply> top;
  std::map<GameKind, Reply> full;
};
Published write_leaderboards(const Moment& at, Standings standings);

struct Services {
  const Arena& arena;
  Registrar& registrar;
  const LiveGames& live;
  Site& site;
  const PersonCheck& person_check;
  EngineTurns& turns;
  const WordList& words;
  Tables& tables;
};

struct Call : Services {
  const Published& published;
  const Request& request;
};
using Handler = Answer<Reply> (*)(const Call&);

// registration.cpp
Json checks_left_json(const Call& call);
Answer<Reply> post_check(const Call& call);
Answer<Reply> get_pow(const Call& call);
Answer<Reply> post_engine(const Call& call);
Answer<Reply> delete_engine(const Call& call);

// engines.cpp
Answer<Reply> get_engines(const Call& call);
Answer<Reply> get_engine_status(const Call& call);
Answer<Reply> get_engine_profile(const Call& call);
Answer<Reply> get_engine_history(const Call& call);

// authors.cpp
Answer<Reply> get_author(const Call& call);
Answer<Reply> get_author_history(const Call& call);
Answer<Reply> post_whoami(const Call& call);
Answer<Reply> post_rename(const Call& call);

// games.cpp
Answer<Reply> get_games(const Call& call);
Answer<Reply> get_transcript(const Call& call);

// records.cpp
Answer<Reply> get_record(const Call& call);
Answer<Reply> get_frames(const Call& call);
Answer<Reply> get_download(const Call& call);
Answer<Reply> get_live_games(const Call& call);

// visits.cpp
Answer<Reply> get_person_check(const Call& call);
Answer<Reply> post_visit(const Call& call);
Answer<Reply> get_visit(const Call& call);
Answer<Reply> post_move(const Call& call);
Answer<Reply> post_resignation(const Call& call);
Answer<Reply> change_sharing(const Call& call);

// people.cpp
Answer<Reply> get_opponents(const Call& call);
Answer<Reply> get_shared(const Call& call);
Answer<Reply> get_scoreboard(const Call& call);
Answer<Reply> get_where(const Call& call);

// round_lobby.cpp
Answer<Reply> get_round_lobby(const Call& call);
Answer<Reply> post_round(const Call& call);
Answer<Reply> get_round_setup(const Call& call);
Answer<Reply> get_round_requests(const Call& call);
Answer<Reply> get_round_openings(const Call& call);

// rounds.cpp
Answer<Reply> get_rounds(const Call& call);
Answer<Reply> get_round(const Call& call);
Answer<Reply> get_round_game(const Call& call);
Answer<Reply> get_round_download(const Call& call);
Answer<Reply> get_round_standings(const Call& call);

// boards.cpp
Answer<Reply> get_status(const Call& call);
Answer<Reply> get_leaderboard(const Call& call);
Answer<Reply> get_full_leaderboard(const Call& call);
Answer<Reply> get_fallen(const Call& call);
Answer<Reply> get_all_fallen(const Call& call);

// forum.cpp
Answer<Reply> get_threads(const Call& call);
Answer<Reply> post_thread(const Call& call);
Answer<Reply> get_thread(const Call& call);
Answer<Reply> post_reply(const Call& call);
Answer<Reply> get_post(const Call& call);
Answer<Reply> post_edit(const Call& call);
Answer<Reply> delete_post(const Call& call);
Answer<Reply> post_report(const Call& call);

// sponsors.cpp
Answer<Reply> post_sponsor_link(const Call& call);
Answer<Reply> post_sponsor_unlink(const Call& call);
Answer<Reply> get_portal(const Call& call);
Answer<Reply> post_sponsor_code(const Call& call);
Answer<Reply> delete_sponsored_author(const Call& call);
Answer<Reply> post_logo(const Call& call);
Answer<Reply> delete_logo(const Call& call);
Answer<Reply> get_contacts(const Call& call);
Answer<Reply> get_logo(const Call& call);

// documents.cpp
Answer<Reply> get_agents_guide(const Call& call);
Answer<Reply> get_openapi(const Call& call);
Answer<Reply> get_page(const Call& call);

}  // namespace drydock::server
