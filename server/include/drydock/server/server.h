// A whole arena: its store, its games and its HTTP API.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "drydock/server/config.h"
#include "drydock/server/time.h"
#include "drydock/system/installation.h"
#include "drydock/worker/workers.h"

namespace drydock::server {

struct ServerOptions {
  Path data;
  std::string host = "127.0.0.1";
  // 0 is any that is free.
  int port = 0;
  Config config = {};
  TimeSource now = system_time;
  // Threads of this process, when there are none here.
  std::unique_ptr<worker::Workers> workers = nullptr;
  // The pages. They may be missing, or change while it runs.
  Path site = bundled_site();
  // Puts other machines in front of those workers.
  std::function<Result<std::unique_ptr<worker::Workers>>(const worker::Blobs&,
                                                         std::unique_ptr<worker::Workers>)>
      share = {};
};

// As lines of text, or of JSON if DRYDOCK_LOG is `json`.
void log_to_standard_error();

// It runs until it is destroyed. Games under way are then dropped, and played again at the next
// start.
class Server {
 public:
  static Result<std::unique_ptr<Server>> start(ServerOptions options);
  virtual ~Server() = default;

  virtual int port() const = 0;
  virtual std::optional<int> monitor_port() const = 0;
  // Returns when all that is due by the clock has been done.
  virtual void settle() = 0;
  // Fails readiness, then takes no more requests, answers those under way as far as the config has
  // time for, and stores the games that have ended. Only destroying it may follow.
  virtual void drain() = 0;
};

}  // namespace drydock::server
