# Matches between engines: their openings, their order, their folder and their statistics.
drydock_library(match)
drydock_sources_together(drydock_match all
  src/book.cpp
  src/book_index.cpp
  src/journal.cpp
  src/match.cpp
  src/opening_list.cpp
  src/openings.cpp
  src/results_reader.cpp
  src/statistics.cpp
  src/text_file.cpp)
target_link_libraries(drydock_match PUBLIC drydock::worker drydock::ratings PRIVATE ZLIB::ZLIB)
