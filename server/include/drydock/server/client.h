// An author's side of the API. A refusal comes back as the arena's own error.
#pragma once

#include <map>
#include <nlohmann/json_fwd.hpp>
#include <string>

#include "drydock/aotc/compiler.h"

namespace drydock::server {

struct Submission {
  using Fields = std::map<std::string, std::string>;

  Fields query;
  Fields headers;
  // Multipart text fields.
  Fields texts;
};

class Client {
 public:
  // The error's code is `usage`.
  static Result<Client> to(std::string url);

  Result<nlohmann::ordered_json> get(const std::string& path) const;
  // A body that is null is not sent.
  Result<nlohmann::ordered_json> send(const std::string& method, const std::string& path,
                                      const Submission::Fields& headers,
                                      const nlohmann::ordered_json& body) const;
  Result<nlohmann::ordered_json> upload(const std::string& path, const Submission& submission,
                                        const Engine& engine) const;

  const std::string& url() const { return url_; }

 private:
  explicit Client(std::string url) : url_(std::move(url)) {}

  std::string url_;
};

}  // namespace drydock::server
