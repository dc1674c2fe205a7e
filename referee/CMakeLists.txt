# The rules, the protocols, the game loop and the records. Nothing here makes a system call.
drydock_library(referee src/record_reader.cpp)
drydock_sources_together(drydock_referee chess
  src/chess/fen.cpp
  src/chess/moves.cpp
  src/chess/notation.cpp
  src/chess/outcome.cpp
  src/chess/pgn.cpp)
drydock_sources_together(drydock_referee shogi
  src/shogi/kifu.cpp
  src/shogi/moves.cpp
  src/shogi/notation.cpp
  src/shogi/outcome.cpp
  src/shogi/sfen.cpp)
drydock_sources_together(drydock_referee games
  src/diagram.cpp
  src/frames.cpp
  src/game.cpp
  src/play.cpp
  src/protocol.cpp
  src/record.cpp
  src/terms.cpp
  src/text.cpp)
target_link_libraries(drydock_referee PUBLIC drydock::contract nlohmann_json::nlohmann_json)
drydock_keep_portable(drydock_referee)

drydock_library(ratings)
drydock_sources_together(drydock_ratings all
  src/ratings/group.cpp src/ratings/pairing.cpp src/ratings/ratings.cpp)
target_link_libraries(drydock_ratings PRIVATE Eigen3::Eigen)
