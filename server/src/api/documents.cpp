// The arena's own description, from server/pages, and its site.

#include <format>

#include "api/views.h"
#include "words.h"

namespace drydock::server {
namespace {

// A byte past ASCII is a number that a char does not hold.
#pragma GCC diagnostic ignored "-Wnarrowing"
// NOLINTBEGIN(modernize-avoid-c-arrays)
constexpr char kGuide[] = {
#embed "../../pages/agents.md"
    , 0};
// The definition is one file for each part of the arena, here as a JSON array.
constexpr char kOpenApiParts[] = {'[',
#embed "../../pages/openapi.json"
                                  ,    ',',
#embed "../../pages/rounds.json"
                                  ,    ',',
#embed "../../pages/forum.json"
                                  ,    ',',
#embed "../../pages/sponsors.json"
                                  ,    ']', 0};
// NOLINTEND(modernize-avoid-c-arrays)

void fill_in(std::string& text, std::string_view blank, std::string_view value) {
  for (std::size_t at = text.find(blank); at != std::string::npos;
       at = text.find(blank, at + value.size()))
    text.replace(at, blank.size(), value);
}

std::string origin_of(const Call& call) {
  if (!call.arena.config.public_url.empty()) return call.arena.config.public_url;
  const std::string origin = "http://" + call.request.header("Host").value_or("");
  return is_origin(origin) ? origin : "http://localhost";
}

std::string table_of_errors() {
  std::string rows;
  for (const auto& [code, status, hint] : kRefusalKinds)
    rows += std::format("| `{}` | {} | {} |\n", code, status, hint);
  return rows;
}

// The file leaves out what holds nearly everywhere: an object has all its properties, and a path
// names its parameters.
void require_all_properties(Json& node) {
  if (node.contains("properties") && !node.contains("required")) {
    Json names = Json::array();
    for (const auto& property : node["properties"].items()) names.push_back(property.key());
    node.update({{"type", node.value("type", Json("object"))}, {"required", names}});
  }
  if (node.is_structured()) std::ranges::for_each(node, require_all_properties);
}

Json complete_openapi() {
  Json document;
  for (const Json& part : Json::parse(kOpenApiParts)) document.update(part, true);
  require_all_properties(document["components"]);
  for (const auto& [path, methods] : document["paths"].items()) {
    for (Json& operation : methods)
      operation["responses"]["default"] = {{"$ref", "#/components/responses/Failure"}};
    for (const std::string& segment : split(path, '/'))
      if (segment.starts_with('{'))
        methods["parameters"].push_back({{"name", segment.substr(1, segment.size() - 2)},
                                         {"in", "path"},
                                         {"required", true},
                                         {"schema", {{"type", "string"}}}});
  }
  Json& codes = document["components"]["schemas"]["ErrorCode"]["anyOf"][0]["enum"];
  for (const RefusalKind& kind : kRefusalKinds) codes.push_back(kind.code);
  return document;
}

}  // namespace

Answer<Reply> get_agents_guide(const Call& call) {
  std::string guide = kGuide;
  fill_in(guide, "{{errors}}\n", table_of_errors());
  fill_in(guide, "{{origin}}", origin_of(call));
  for (const Json settings = to_json(call.arena.config);
       const auto& [key, value] : settings.items())
    fill_in(guide, "{{" + key + "}}", value.is_null() ? "unlimited" : value.dump());
  return text_reply(std::move(guide), call.request.path.ends_with(".md")
                                          ? "text/markdown; charset=utf-8"
                                          : "text/plain; charset=utf-8");
}

Answer<Reply> get_openapi(const Call&) {
  static const Reply reply = json_reply(complete_openapi());
  return reply;
}

Answer<Reply> get_page(const Call& call) {
  const Request& request = call.request;
  if (auto page = call.site.find(request)) return std::move(*page);
  // An arena without its pages still says how to enter.
  if (request.path == "/") return get_agents_guide(call);
  if (request.header("Accept").value_or("").contains("text/html"))
    if (auto page = call.site.not_found_page()) return std::move(*page);
  return nothing_at(request.path);
}

}  // namespace drydock::server
