# The arena. api/ and operators/ use forum/ and sponsors/. All use arena/, which uses store/.
find_package(utf8proc REQUIRED)
find_package(WebP REQUIRED)

drydock_library(server)
drydock_sources_together(drydock_server api
  src/api/api.cpp
  src/api/authors.cpp
  src/api/boards.cpp
  src/api/documents.cpp
  src/api/engines.cpp
  src/api/games.cpp
  src/api/http.cpp
  src/api/network.cpp
  src/api/people.cpp
  src/api/records.cpp
  src/api/registration.cpp
  src/api/site.cpp
  src/api/views.cpp
  src/api/visits.cpp)
drydock_sources_together(drydock_server rules
  src/admin.cpp
  src/arena/arena.cpp
  src/arena/authors.cpp
  src/arena/challenges.cpp
  src/arena/departures.cpp
  src/arena/forms.cpp
  src/arena/look_alikes.cpp
  src/arena/pause.cpp
  src/arena/person_check.cpp
  src/arena/quotas.cpp
  src/arena/references.cpp
  src/arena/registrar.cpp)
drydock_sources_together(drydock_server games
  src/arena/consequences.cpp
  src/arena/director.cpp
  src/arena/engine_turns.cpp
  src/arena/fixtures.cpp
  src/arena/housekeeping.cpp
  src/arena/moves.cpp
  src/arena/schedule.cpp
  src/arena/standings.cpp
  src/arena/visitors.cpp
  src/server.cpp)
drydock_sources_together(drydock_server forum
  src/api/forum.cpp
  src/api/sponsors.cpp
  src/forum/addresses.cpp
  src/forum/allowances.cpp
  src/forum/characters.cpp
  src/forum/drafts.cpp
  src/forum/signed_texts.cpp
  src/forum/text_rules.cpp
  src/forum/threads.cpp
  src/forum/unicode.cpp
  src/forum/word_list.cpp
  src/forum/writing.cpp
  src/operators/forum_admin.cpp
  src/operators/sponsor_admin.cpp
  src/sponsors/links.cpp
  src/sponsors/logos.cpp
  src/sponsors/sponsors.cpp)
drydock_sources_together(drydock_server rounds
  src/api/round_lobby.cpp
  src/api/rounds.cpp
  src/rounds/archive.cpp
  src/rounds/entry.cpp
  src/rounds/line.cpp
  src/rounds/model_settings.cpp
  src/rounds/rota.cpp
  src/rounds/rows.cpp
  src/rounds/supplies.cpp
  src/rounds/tables.cpp)
drydock_sources_together(drydock_server operating
  src/api/monitor.cpp
  src/log.cpp
  src/operating/metered_workers.cpp
  src/operating/metrics.cpp
  src/operating/readings.cpp)
drydock_sources_together(drydock_server base
  src/config.cpp
  src/identity/crypto.cpp
  src/identity/identity.cpp
  src/store/compression.cpp
  src/store/disk.cpp
  src/store/rows.cpp
  src/store/sql.cpp
  src/store/store.cpp
  src/store/visits.cpp
  src/time.cpp)
drydock_sources_together(drydock_server sockets
  src/api/listener.cpp src/api/paced_server.cpp src/client.cpp src/identity/turnstile.cpp)
target_link_libraries(drydock_server
  PUBLIC drydock::worker
  PRIVATE drydock::admission drydock::decision drydock::match drydock::ratings httplib::httplib
          OpenSSL::Crypto spdlog::spdlog SQLiteCpp utf8proc::utf8proc WebP::webpdecoder ZLIB::ZLIB)
target_compile_definitions(drydock_server PRIVATE
  CPPHTTPLIB_LISTEN_BACKLOG=1024 DRYDOCK_VERSION="${PROJECT_VERSION}")
# The library would compress a reply again for each reader, and one that is compressed already.
target_compile_options(drydock_server PRIVATE
  -UCPPHTTPLIB_ZSTD_SUPPORT -UCPPHTTPLIB_ZLIB_SUPPORT -UCPPHTTPLIB_BROTLI_SUPPORT)
