// The pages, from a folder of files. Each is looked at anew for every request, so the folder may be
// missing, or be rebuilt while the arena runs.
#pragma once

#include <optional>
#include <string>

#include "api/http.h"
#include "api/reply_cache.h"
#include "drydock/system/file.h"

namespace drydock::server {

class Site {
 public:
  // `widget_origin` serves the person check of /play and /rounds, if anyone else does.
  Site(Path folder, std::optional<std::string> widget_origin)
      : folder_(std::move(folder)), widget_origin_(std::move(widget_origin)) {}

  // Empty when the site has nothing at the request's path.
  std::optional<Reply> find(const Request& request);
  std::optional<Reply> not_found_page();

 private:
  std::optional<Reply> load(const std::string& name);
  void add_headers(const std::string& name, Reply& reply) const;

  Path folder_;
  std::optional<std::string> widget_origin_;
  ReplyCache files_;
};

}  // namespace drydock::server
