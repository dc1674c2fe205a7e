// Carries requests between sockets and the API.
#pragma once

#include <memory>
#include <string>

#include "drydock/contract/error.h"
#include "drydock/server/config.h"

namespace drydock::server {

class Api;

// Destroying it waits for the requests under way.
class Listener {
 public:
  // Port 0 is any that is free.
  static Result<std::unique_ptr<Listener>> bind(const std::string& host, int port,
                                                const Config& config);
  virtual ~Listener() = default;

  virtual int port() const = 0;
  virtual void serve(Api& api) = 0;
};

}  // namespace drydock::server
