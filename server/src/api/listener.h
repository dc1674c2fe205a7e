// Carries requests between sockets and the API.
#pragma once

#include <memory>
#include <string>

#include "drydock/contract/error.h"
#include "drydock/server/config.h"

namespace drydock::server {

class Api;
class Monitor;

// Destroying it gives the requests under way a last moment, and then hangs up on their clients.
class Listener {
 public:
  // Port 0 is any that is free.
  static Result<std::unique_ptr<Listener>> bind(const std::string& host, int port,
                                                const Config& config);
  virtual ~Listener() = default;

  virtual int port() const = 0;
  virtual void serve(Api& api, const Monitor& monitor) = 0;
  virtual void serve_only(const Monitor& monitor) = 0;
  // Takes no more requests. Returns whether all those under way have been answered.
  virtual bool drain() = 0;
};

}  // namespace drydock::server
