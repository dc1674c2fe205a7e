#include "drydock/server/client.h"

#include <httplib.h>

#include <format>
#include <nlohmann/json.hpp>

#include "drydock/contract/text.h"
#include "drydock/referee/text.h"
#include "json.h"
#include "words.h"

namespace drydock::server {
namespace {

constexpr std::chrono::seconds kTimeToConnect{10};
// Deeper JSON is no arena's, and copying it would recurse.
constexpr int kDeepest = 32;

httplib::Client connect(const std::string& url) {
  httplib::Client client(url);
  client.set_connection_timeout(kTimeToConnect);
  return client;
}

Result<Json> answer_of(const std::string& url, const httplib::Result& result) {
  if (is_interrupted()) return interruption();
  if (!result)
    return failure("unreachable",
                   std::format("Cannot reach {}: {}", url, to_string(result.error())),
                   "Check --server, and that the arena is running.");
  Json json =
      Json::parse(result->body, [](int depth, auto&&...) { return depth < kDeepest; }, false);
  if (json.is_object() && result->status / 100 == 2) return json;
  if (!json.contains("error") || !json["error"].contains("code"))
    return failure("bad_reply",
                   std::format("{} answered {}, and not as an arena does", url, result->status),
                   "Check --server, and whether it needs https.");
  const auto text = [&](const char* field) {
    const Json& value = json["error"][field];
    return referee::printable(value.is_string() ? value.get<std::string>() : "",
                              referee::kMaxMessageCharacters);
  };
  const auto wait = result->get_header_value_u64("Retry-After");
  return failure(text("code"), text("message"),
                 text("hint") + (wait == 0 ? "" : std::format(" Retry-After is {}.", wait)));
}

}  // namespace

Result<Client> Client::to(std::string url) {
  while (url.ends_with('/')) url.pop_back();
  try {
    if (is_origin(url) && httplib::Client(url).is_valid()) return Client(std::move(url));
  } catch (const std::logic_error&) {  // NOLINT(bugprone-empty-catch): a port out of range
  }
  return failure("usage", in_quotes(url) + " is not an arena's address",
                 "Write it like http://127.0.0.1:8080, with no path.");
}

Result<Json> Client::get(const std::string& path) const {
  return answer_of(url_, connect(url_).Get(path));
}

Result<Json> Client::send(const std::string& method, const std::string& path,
                          const Submission::Fields& headers, const Json& body) const {
  httplib::Request request;
  request.method = method;
  request.path = path;
  request.headers = {headers.begin(), headers.end()};
  if (!body.is_null()) {
    request.set_header("Content-Type", "application/json");
    request.body = body.dump(-1, ' ', false, Json::error_handler_t::replace);
  }
  return answer_of(url_, connect(url_).send(request));
}

Result<Json> Client::upload(const std::string& path, const Submission& submission,
                            const Engine& engine) const {
  const auto& [query, headers, texts] = submission;
  httplib::UploadFormDataItems parts{{"wasm", engine.wasm, "engine.wasm", "application/wasm"}};
  for (const auto& [name, bytes] : engine.files)
    parts.push_back({name, bytes, "file", "application/octet-stream"});
  for (const auto& [name, text] : texts) parts.push_back({name, text, "", ""});
  return answer_of(
      url_, connect(url_).Post(httplib::append_query_params(path, {query.begin(), query.end()}),
                               {headers.begin(), headers.end()}, parts));
}

}  // namespace drydock::server
