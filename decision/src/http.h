// libcurl, as far as calling a model needs it.
#pragma once

#include "drydock/decision/model.h"

namespace drydock::decision {

struct Address {
  std::string url;
  std::string path;
  bool is_encrypted = false;
  bool is_this_machine = false;
};

// Only http and https, and nothing that could hold a key: no user, no query and no fragment.
// `usual_path` stands for a missing one.
std::optional<Address> parse_address(const std::string& url, const char* usual_path);

struct Response {
  long status = 0;
  std::string body = {};
  std::chrono::seconds retry_after = {};
};

// The error says what went wrong on the way. Each thread keeps its connections open.
std::expected<Response, std::string> post_json(const Endpoint& endpoint, const std::string& body,
                                               const Cancellation& cancellation);

}  // namespace drydock::decision
