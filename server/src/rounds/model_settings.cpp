#include "rounds/model_settings.h"

#include <format>
#include <nlohmann/json.hpp>

#include "drydock/contract/text.h"
#include "drydock/decision/model.h"
#include "words.h"

namespace drydock::server {
namespace {

constexpr std::size_t kMostModels = 16;
constexpr std::size_t kLongestModelName = 40;
constexpr int kMostCallsAtOnce = 64;

std::string take_model(const Json& given, RoundModel& model) {
  Json all = model;
  if (!given.is_object()) return "objects";
  for (const auto& [key, value] : given.items()) {
    if (!all.contains(key))
      return std::format(
          "models with name, url, model, keyFile, callsAtOnce and callsPerMinute, not {}",
          in_quotes(key));
    if (all[key].is_string() && !value.is_string())
      return std::format("models whose {} is a string", key);
    if (value.is_structured()) return std::format("models whose {} is a number", key);
    all[key] = value;
  }
  const Json& at_once = all["callsAtOnce"];
  if (!at_once.is_number_unsigned() || at_once < 1 || at_once > kMostCallsAtOnce)
    return std::format("models whose callsAtOnce is from 1 to {}", kMostCallsAtOnce);
  const Json& pace = all["callsPerMinute"].is_null() ? Json(kUnlimited) : all["callsPerMinute"];
  if (!pace.is_number_integer() || pace < 1 || pace > kUnlimited)
    return "models whose callsPerMinute is a whole number from 1, or null for no limit";
  model = {all["name"], all["url"], all["model"], all["keyFile"], at_once, pace};
  if (model.name.empty() || model.name.size() > kLongestModelName ||
      !is_made_of(model.name, kLowerCase, kUpperCase, kDigits, ".-_"))
    return std::format("models that each have a name of up to {} letters, digits and . - _",
                       kLongestModelName);
  // Here already, since a config can be printed, and a URL of another form could hold a key.
  if (!decision::completed({model.url}))
    return "models that each have an http or https url, with no user and no query";
  return "";
}

}  // namespace

std::string take_models(const Json& list, std::vector<RoundModel>& models) {
  if (!list.is_array() || list.size() > kMostModels)
    return std::format("a list of up to {} models", kMostModels);
  models.clear();
  for (const Json& given : list) {
    RoundModel model;
    if (const std::string wanted = take_model(given, model); !wanted.empty())
      return "a list of " + wanted;
    if (std::ranges::contains(models, model.name, &RoundModel::name))
      return std::format("a list that has {} once", model.name);
    models.push_back(std::move(model));
  }
  return "";
}

void to_json(Json& json, const RoundModel& model) {
  json = {{"name", model.name},
          {"url", model.url},
          {"model", model.model},
          {"keyFile", model.key_file},
          {"callsAtOnce", static_cast<std::uint64_t>(model.calls_at_once)},
          {"callsPerMinute",
           model.calls_per_minute == kUnlimited ? Json() : Json(model.calls_per_minute)}};
}

}  // namespace drydock::server
