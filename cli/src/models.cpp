#include "models.h"

#include <csignal>
#include <format>

#include "drydock/aotc/sha256.h"
#include "drydock/decision/model.h"
#include "drydock/decision/request.h"
#include "drydock/referee/text.h"
#include "drydock/system/secret.h"

namespace drydock::cli {
namespace {

std::optional<std::string> value_for(std::size_t number,
                                     const std::map<std::size_t, std::string>& values) {
  const auto found = values.contains(number) ? values.find(number) : values.find(0);
  return found == values.end() ? std::nullopt : std::optional(found->second);
}

Result<decision::Endpoint> endpoint_of(const MatchArguments& given, std::size_t number) {
  decision::Endpoint endpoint{given.engines[number - 1].substr(kModelPrefix.size()),
                              value_for(number, given.model_names).value_or("")};
  endpoint.timeout = given.model_timeout.value_or(endpoint.timeout);
  endpoint.first_pause = given.retry_pause.value_or(endpoint.first_pause);
  if (const auto file = value_for(number, given.key_files)) {
    auto key = read_secret(*file, "--key-file", "bad_key");
    if (!key) return std::unexpected(key.error());
    endpoint.key = std::move(*key);
  }
  return completed(std::move(endpoint));
}

}  // namespace

Result<ModelSeats> seat_models(const Arguments& arguments) {
  const MatchArguments& given = arguments.match;
  std::signal(SIGPIPE, SIG_IGN);
  ModelSeats seats;
  for (std::size_t number = 1; number <= given.engines.size(); ++number) {
    if (!given.engines[number - 1].starts_with(kModelPrefix)) continue;
    const auto endpoint = endpoint_of(given, number);
    if (!endpoint) return std::unexpected(endpoint.error());
    ModelSeat& seat = seats[number];
    const std::string host = endpoint->url.substr(endpoint->url.find("//") + 2);
    seat.name = referee::printable(
        value_for(number, given.model_names).value_or(host.substr(0, host.find('/'))));
    seat.player.engine.sha256 = sha256(
        std::format("{}\n{}\n{}", decision::kRequestVersion, endpoint->url, endpoint->model));
    seat.player.start_stand_in =
        std::bind_front(decision::start_player, std::make_shared<decision::Model>(*endpoint));
  }
  return seats;
}

}  // namespace drydock::cli
