// Requests and replies, apart from the library that carries them.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "json.h"
#include "refusal.h"

namespace drydock::server {

struct Part {
  std::string name;
  bool is_file = false;
  std::string bytes = {};
};

struct Request {
  using Fields = std::map<std::string, std::string, std::less<>>;

  std::string method;
  std::string path;
  Fields query;
  // Their names are in lower case.
  Fields headers;
  // See source_of.
  std::string source;
  std::optional<std::string> country = {};
  // What stands in the path for each {…} of its route.
  std::vector<std::string> arguments = {};
  std::string body = {};
  // In place of the body, for multipart/form-data.
  std::optional<std::vector<Part>> parts = {};

  // An empty one is as good as none.
  std::optional<std::string> parameter(std::string_view name) const;
  std::optional<std::string> header(std::string_view name) const;
  bool accepts_gzip() const;
};

// Many replies may share one, and it is compressed once for them all.
class Body {
 public:
  explicit Body(std::string bytes) : bytes_(std::move(bytes)) {}

  const std::string& plain() const { return bytes_; }
  const std::string& gzip() const;

 private:
  std::string bytes_;
  mutable std::once_flag is_compressed_;
  mutable std::string gzip_;
};

struct Reply {
  int status = 200;
  std::shared_ptr<const Body> body;
  std::string_view content_type = "application/json";
  // How long anyone may keep it.
  std::chrono::seconds max_age = {};
  std::optional<Duration> retry_after = {};
  // These outrank what follows from the fields above.
  std::map<std::string_view, std::string> headers = {};
};

std::unexpected<Refusal> nothing_at(std::string_view path);

Reply text_reply(std::string text, std::string_view content_type);
// Text that a browser saves. `name` is ours, and needs no escapes.
Reply file_reply(std::string text, const std::string& name);
Reply json_reply(const Json& json, int status = 200);
// `more` has further fields for the reply.
Reply refusal_reply(const Refusal& refusal, const Json& more);
Reply refusal_reply(const Refusal& refusal);

}  // namespace drydock::server
