// The HTTP API: finds a request's route, applies its limits and its caching, and calls its handler.
#pragma once

#include <atomic>
#include <memory>

#include "api/handlers.h"
#include "api/reply_cache.h"
#include "api/throttle.h"

namespace drydock::server {

// Which of a source's limits for a minute a request counts toward.
enum class Limit : std::uint8_t {
  // Its changes, or its reads that miss the cache.
  Usual,
  // A game takes far more requests than those allow.
  Play,
  None,
};

struct Route {
  std::string_view method;
  std::string_view path;
  Handler handler;
  // Such a reply is public, and is kept here too.
  std::chrono::seconds max_age = {};
  Limit limit = Limit::Usual;
  std::size_t most_body_bytes = 0;
};

class Api {
 public:
  explicit Api(const Services& services);

  static std::span<const Route> routes();
  // The first with that path, whatever its method. Null for none.
  static const Route* route_at(std::string_view path);
  // Fills in the request's arguments, and refuses a body by its stated length.
  static Answer<const Route*> route_of(Request& request);
  // Applies the limits that do not depend on the cache, before a body is read.
  Answer<> admit(const Request& request, const Route& route);
  Reply answer(const Request& request, const Route& route);
  // For a request that does not reach its handler.
  Reply turn_away(const Request& request, const Refusal& refusal) const;

  void publish(Standings standings);

 private:
  Reply call(const Request& request, const Route& route);
  Reply read(const Request& request, const Route& route);

  Services services_;
  const Arena& arena_;
  Throttle writes_;
  Throttle reads_;
  Throttle plays_;
  ReplyCache cache_;
  std::atomic<std::shared_ptr<const Published>> published_;
  std::atomic<std::uint64_t> publications_ = 0;
};

}  // namespace drydock::server
