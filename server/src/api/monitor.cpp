#include "api/monitor.h"

#include <format>
#include <nlohmann/json.hpp>

#include "api/api.h"
#include "log.h"

namespace drydock::server {
namespace {

constexpr std::string_view kHealthPath = "/healthz";
constexpr std::string_view kReadinessPath = "/readyz";
constexpr std::string_view kMetricsPath = "/metrics";

constexpr std::array kRequestBounds{0.001, 0.005, 0.025, 0.1, 0.25, 1.0, 5.0, 30.0};
constexpr Metric kRequests{"drydock_http_requests_total", "counter", "Requests that got a reply."};
constexpr Metric kRequestTime{"drydock_http_request_duration_seconds", "histogram",
                              "From a request's first line until its reply is ready.",
                              kRequestBounds};

std::string_view label_of_method(std::string_view method) {
  return method == "GET" || method == "HEAD" || method == "POST" || method == "DELETE" ? method
                                                                                       : "other";
}

// A path can hold a name or a private game's id, and there is no end to paths.
std::string_view label_of_path(std::string_view path) {
  if (path == kHealthPath || path == kReadinessPath) return path;
  if (const Route* route = Api::route_at(path)) return route->path;
  return path.starts_with('/') && !path.starts_with("/api/") ? "page" : "other";
}

}  // namespace

// A full disk leaves it ready, since reads go on.
Reply Monitor::readiness() const try {
  if (is_stopping_) return refusal_reply(refuse_while_stopping().error());
  arena_.read([](const Moment& at) { at.sql.number("SELECT count(*) FROM arena"); });
  return json_reply({{"ok", true}, {"diskLow", !arena_.has_room()}});
} catch (const std::exception&) {
  return refusal_reply(refuse("server_busy", "The database cannot be read", kRestartTime).error());
}

std::optional<Reply> Monitor::answer_probe(const Request& request) const {
  if (request.method != "GET") return {};
  if (request.path == kHealthPath) return json_reply({{"ok", true}});
  if (request.path == kReadinessPath) return readiness();
  return {};
}

Reply Monitor::answer(const Request& request) const {
  if (request.method == "GET" && request.path == kMetricsPath)
    return text_reply(metrics_.text() + readings_.text(), Metrics::kContentType);
  if (auto reply = answer_probe(request)) return std::move(*reply);
  Refusal refusal = nothing_at(request.path).error();
  refusal.hint = "This address has /metrics, /healthz and /readyz.";
  return refusal_reply(refusal);
}

void Monitor::note_request(std::string_view method, std::string_view path, int status,
                           Clock::duration time) const {
  method = label_of_method(method);
  const std::string_view route = label_of_path(path);
  metrics_.add(kRequests,
               {{"method", method}, {"route", route}, {"status", std::to_string(status)}});
  metrics_.observe(kRequestTime, {{"method", method}, {"route", route}}, time);
  if (!arena_.config.log_requests) return;
  const std::int64_t ms = std::chrono::round<Duration>(time).count();
  log_event(
      spdlog::level::info, std::format("{} {}: {} in {} ms", method, route, status, ms),
      {{"event", "request"}, {"method", method}, {"route", route}, {"status", status}, {"ms", ms}});
}

}  // namespace drydock::server
