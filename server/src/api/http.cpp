#include "api/http.h"

#include <nlohmann/json.hpp>

#include "drydock/contract/text.h"
#include "store/compression.h"
#include "words.h"

namespace drydock::server {
namespace {

std::optional<std::string> field(const Request::Fields& fields, std::string_view name) {
  const auto found = fields.find(name);
  if (found == fields.end() || found->second.empty()) return {};
  return found->second;
}

}  // namespace

std::optional<std::string> Request::parameter(std::string_view name) const {
  return field(query, name);
}

std::optional<std::string> Request::header(std::string_view name) const {
  return field(headers, lower_case(name));
}

bool Request::accepts_gzip() const {
  const auto names_gzip = [](std::string offer) {
    std::erase(offer, ' ');
    constexpr std::string_view kWeighted = "gzip;q=";
    return offer == "gzip" ||
           (offer.starts_with(kWeighted) && !is_made_of(offer.substr(kWeighted.size()), "0."));
  };
  return std::ranges::any_of(split(lower_case(header("Accept-Encoding").value_or("")), ','),
                             names_gzip);
}

const std::string& Body::gzip() const {
  std::call_once(is_compressed_, [this] { gzip_ = gzipped(bytes_); });
  return gzip_;
}

std::unexpected<Refusal> nothing_at(std::string_view path) {
  return refuse("not_found", "There is nothing at " + in_quotes(path));
}

Reply text_reply(std::string text, std::string_view content_type) {
  return {200, std::make_shared<const Body>(std::move(text)), content_type};
}

Reply file_reply(std::string text, const std::string& name) {
  Reply reply = text_reply(std::move(text), "text/plain; charset=utf-8");
  reply.headers["Content-Disposition"] = "attachment; filename=\"" + name + '"';
  return reply;
}

Reply json_reply(const Json& json, int status) {
  return {status, std::make_shared<const Body>(
                      json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n')};
}

Reply refusal_reply(const Refusal& refusal, const Json& more) {
  Json json{{"ok", false},
            {"error",
             {{"code", refusal.code},
              {"message", refusal.message},
              {"hint", refusal.hint},
              {"docs", "/agents.md#errors"}}}};
  json.update(more);
  Reply reply = json_reply(json, refusal.status);
  reply.retry_after = refusal.retry_after;
  return reply;
}

Reply refusal_reply(const Refusal& refusal) { return refusal_reply(refusal, Json::object()); }

}  // namespace drydock::server
