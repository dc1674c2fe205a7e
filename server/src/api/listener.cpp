#include "api/listener.h"

#include <httplib.h>

#include <thread>

#include "api/api.h"
#include "api/monitor.h"
#include "api/network.h"
#include "api/paced_server.h"
#include "drydock/contract/text.h"
#include "words.h"

namespace drydock::server {
namespace {

using httplib::Server;

// For all the bodies that are being read or worked on.
constexpr std::size_t kMostBytesHeld = 256 * kMiB;
constexpr std::chrono::seconds kWhenToTryAgain{10};
constexpr std::chrono::seconds kLastMoment{1};
// Past the limit on files, which part is which no longer matters.
constexpr std::size_t kMostParts = 2 * kMaxFiles;
constexpr std::size_t kRequestsPerConnection = 10'000;
// Less than this fits in a packet as it is.
constexpr std::size_t kLeastCompressedBytes = kKiB;

void send(const Reply& reply, httplib::Response& response, bool accepts_gzip = false) {
  response.status = reply.status;
  const bool is_large = reply.body->plain().size() >= kLeastCompressedBytes;
  if (is_large) response.set_header("Vary", "Accept-Encoding");
  if (is_large && accepts_gzip) response.set_header("Content-Encoding", "gzip");
  response.set_content(is_large && accepts_gzip ? reply.body->gzip() : reply.body->plain(),
                       std::string(reply.content_type));
  for (const auto& [name, value] : reply.headers) response.set_header(std::string(name), value);
  if (!response.has_header("Cache-Control"))
    response.set_header("Cache-Control",
                        reply.max_age.count() == 0
                            ? "no-store"
                            : std::format("public, max-age={}", reply.max_age.count()));
  response.set_header("X-Content-Type-Options", "nosniff");
  if (reply.status == httplib::Unauthorized_401) response.set_header("WWW-Authenticate", "Bearer");
  if (reply.retry_after)
    response.set_header(
        "Retry-After",
        std::to_string(std::chrono::ceil<std::chrono::seconds>(*reply.retry_after).count()));
}

// Bytes count as they arrive, so a client that states a length and sends nothing holds nothing.
class HeldBytes {
 public:
  explicit HeldBytes(std::atomic<std::size_t>& total) : total_(total) {}
  HeldBytes(const HeldBytes&) = delete;
  HeldBytes& operator=(const HeldBytes&) = delete;
  ~HeldBytes() { total_ -= own_; }

  bool add(std::size_t count) {
    own_ += count;
    is_too_much = (total_ += count) > kMostBytesHeld;
    return !is_too_much;
  }

  bool is_too_much = false;

 private:
  std::atomic<std::size_t>& total_;
  std::size_t own_ = 0;
};

Answer<> read_body(const httplib::ContentReader& reader, bool is_multipart, HeldBytes& held,
                   Request& request) {
  std::string* destination = &request.body;
  const auto take = [&](const char* bytes, std::size_t count) {
    destination->append(bytes, count);
    return held.add(count);
  };
  std::string unkept;
  const auto start_part = [&](const httplib::FormData& part) {
    const bool is_kept = request.parts->size() < kMostParts + (part.name == "wasm" ? 1 : 0);
    destination =
        is_kept ? &request.parts->emplace_back(part.name, !part.filename.empty()).bytes : &unkept;
    return true;
  };
  if (is_multipart) request.parts.emplace();
  if (is_multipart ? reader(start_part, take) : reader(take)) return {};
  if (held.is_too_much)
    return refuse("server_busy", "Too many uploads are under way", kWhenToTryAgain);
  return refuse("bad_request",
                "The body is cut short, or is not the multipart that it claims to be");
}

// The library writes /{id}/ as /:id/.
std::string pattern_of(const Route& route) {
  std::string pattern(route.path);
  std::ranges::replace(pattern, '{', ':');
  std::erase(pattern, '}');
  return pattern;
}

class HttpListener final : public Listener {
 public:
  explicit HttpListener(const Config& config)
      : country_header_(config.country_header),
        server_(std::chrono::seconds(config.slow_client_seconds)) {
    for (const std::string& proxy : config.trusted_proxies)
      proxies_.push_back(Subnet::parse(proxy).value());
    // A connection holds a thread. The library's own growing pool can leave one waiting behind idle
    // ones.
    server_.new_task_queue = [count = config.connections] {
      return new httplib::ThreadPool(count, count);
    };
    server_.set_tcp_nodelay(true);
    server_.set_keep_alive_max_count(kRequestsPerConnection);
    // The library's SO_REUSEPORT would let two arenas share a port unnoticed.
    server_.set_socket_options(
        [](int socket) { httplib::set_socket_opt(socket, SOL_SOCKET, SO_REUSEADDR, 1); });
    server_.set_error_handler([](const httplib::Request&, httplib::Response& response) {
      if (!response.body.empty()) return;
      Refusal refusal = refuse("bad_request", httplib::status_message(response.status)).error();
      refusal.status = response.status;
      send(refusal_reply(refusal), response);
    });
  }
  HttpListener(const HttpListener&) = delete;
  HttpListener& operator=(const HttpListener&) = delete;
  ~HttpListener() override {
    server_.drain(kLastMoment);
    server_.hang_up();
  }

  bool bind(const std::string& host, int port) {
    port_ = port == 0 ? server_.bind_to_any_port(host) : port;
    return port == 0 ? port_ > 0 : server_.bind_to_port(host, port);
  }

  int port() const override { return port_; }

  void serve(Api& api, const Monitor& monitor) override {
    server_.set_expect_100_continue_handler(
        std::bind_front(&HttpListener::on_expectation, this, std::cref(api)));
    server_.set_pre_routing_handler(
        std::bind_front(&HttpListener::on_head, this, std::ref(api), std::cref(monitor)));
    server_.set_post_routing_handler([&](const httplib::Request& raw, httplib::Response& response) {
      monitor.note_request(raw.method, raw.path, response.status, Clock::now() - raw.start_time_);
    });
    for (const Route& route : Api::routes())
      if (route.most_body_bytes != 0)
        server_.Post(pattern_of(route),
                     [&, this](const httplib::Request& raw, httplib::Response& response,
                               const httplib::ContentReader& reader) {
                       send(on_body(api, raw, reader), response);
                     });
    listen();
  }

  void serve_only(const Monitor& monitor) override {
    server_.set_pre_routing_handler([&](const httplib::Request& raw, httplib::Response& response) {
      const Request request = request_of(raw);
      send(monitor.answer(request), response, request.accepts_gzip());
      return Server::HandlerResponse::Handled;
    });
    listen();
  }

  bool drain() override { return server_.drain({}); }

 private:
  void listen() {
    thread_ = std::jthread([this] { server_.listen_after_bind(); });
    server_.wait_until_ready();
  }

  Request request_of(const httplib::Request& raw) const {
    Request request{raw.method == "HEAD" ? "GET" : raw.method,
                    raw.path,
                    {raw.params.begin(), raw.params.end()},
                    {},
                    ""};
    // In the order in which they came, which matters for X-Forwarded-For.
    for (const auto& [name, value] : raw.headers) {
      std::string& all = request.headers[lower_case(name)];
      all += all.empty() ? value : ',' + value;
    }
    request.source =
        source_of(raw.remote_addr, request.header("X-Forwarded-For").value_or(""), proxies_);
    if (!country_header_.empty())
      request.country =
          country_of(raw.remote_addr, request.header(country_header_).value_or(""), proxies_);
    return request;
  }

  int on_expectation(const Api& api, const httplib::Request& raw,
                     httplib::Response& response) const {
    Request request = request_of(raw);
    const auto route = Api::route_of(request);
    if (route) return httplib::Continue_100;
    send(api.turn_away(request, route.error()), response);
    return response.status;
  }

  Server::HandlerResponse on_head(Api& api, const Monitor& monitor, const httplib::Request& raw,
                                  httplib::Response& response) const {
    Request request = request_of(raw);
    if (const auto probe = monitor.answer_probe(request)) {
      send(*probe, response);
      return Server::HandlerResponse::Handled;
    }
    const auto route = Api::route_of(request);
    const auto admitted =
        route.and_then([&](const Route* found) { return api.admit(request, *found); });
    if (admitted && (*route)->most_body_bytes != 0) return Server::HandlerResponse::Unhandled;
    send(admitted ? api.answer(request, **route) : api.turn_away(request, admitted.error()),
         response, request.accepts_gzip());
    // The library would take the next request for the body of one that states no length.
    if (request.method == "DELETE" ||
        (request.method == "POST" && !request.header("Content-Length")))
      response.set_header("Connection", "close");
    return Server::HandlerResponse::Handled;
  }

  Reply on_body(Api& api, const httplib::Request& raw, const httplib::ContentReader& reader) {
    Request request = request_of(raw);
    const Route& route = *Api::route_of(request).value();
    HeldBytes held(bytes_held_);
    const auto read = read_body(reader, raw.is_multipart_form_data(), held, request);
    return read ? api.answer(request, route) : api.turn_away(request, read.error());
  }

  std::vector<Subnet> proxies_;
  std::string country_header_;
  std::atomic<std::size_t> bytes_held_ = 0;
  int port_ = 0;
  PacedServer server_;
  std::jthread thread_;
};

}  // namespace

Result<std::unique_ptr<Listener>> Listener::bind(const std::string& host, int port,
                                                 const Config& config) {
  auto listener = std::make_unique<HttpListener>(config);
  if (listener->bind(host, port)) return listener;
  return failure("cannot_listen", std::format("Cannot listen on {} port {}", in_quotes(host), port),
                 "Check that the address is this machine's, and that nothing else has the port.");
}

}  // namespace drydock::server
