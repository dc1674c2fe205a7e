# Decision models as chess players: what they are asked, and how.
drydock_library(decision)
drydock_sources_together(drydock_decision all
  src/http.cpp
  src/model.cpp
  src/model_player.cpp
  src/options.cpp
  src/request.cpp)
target_link_libraries(drydock_decision PUBLIC drydock::referee drydock::system PRIVATE CURL::libcurl)
