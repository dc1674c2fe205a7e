#include "drydock/decision/model.h"

#include <algorithm>
#include <format>
#include <nlohmann/json.hpp>

#include "drydock/decision/request.h"
#include "http.h"

namespace drydock::decision {
namespace {

using Asked = std::expected<Decision, FailedCall>;

constexpr std::size_t kCandidatesKept = 3;
// Longer than this is a quota that has run out, and no pause.
constexpr std::chrono::minutes kLongestRetryAfter{10};
// A sum of floats may pass 1 by a little.
constexpr double kMostProbability = 1.001;

Asked failed(std::string cause, bool is_final = false) {
  return std::unexpected(FailedCall{std::move(cause), is_final});
}

Asked refused(const Response& response) {
  const long status = response.status;
  std::string cause = std::format("it answered with status {}", status);
  if (status == 401 || status == 403) cause += ", so the key is missing or wrong";
  if (status == 404 || status == 405 || status / 100 == 3) cause += ", so the URL may be wrong";
  if (status == 422) cause += ", so the model's name may be wrong";
  if (response.retry_after.count() > 0)
    cause += std::format(", and a Retry-After of {}", response.retry_after);
  const bool may_pass = status == 408 || status == 429 || status >= 500;
  return failed(cause, !may_pass || response.retry_after > kLongestRetryAfter);
}

Asked decision_in(const std::string& body, const std::vector<Option>& options) try {
  const auto reply = nlohmann::json::parse(body);
  const auto& answer = reply.at("answers").at("move");
  const auto chosen =
      std::ranges::find(options, answer.at("choice").get<std::string>(), &Option::notation);
  if (chosen == options.end()) return failed("it chose what is not an option");

  const auto& probabilities = answer.at("probabilities");
  std::vector<Candidate> candidates{{chosen->notation, probabilities.at(chosen->notation)}};
  for (const Option& option : options)
    if (option.move != chosen->move && probabilities.contains(option.notation))
      candidates.emplace_back(option.notation, probabilities[option.notation]);
  for (Candidate& candidate : candidates) {
    if (candidate.probability < 0 || candidate.probability > kMostProbability)
      return failed("it gave a probability that is not from 0 to 1");
    candidate.probability = std::min(candidate.probability, 1.0);
  }
  std::ranges::stable_sort(candidates | std::views::drop(1), std::greater(),
                           &Candidate::probability);
  candidates.resize(std::min(candidates.size(), kCandidatesKept));
  return Decision{chosen->move, std::move(candidates)};
} catch (const nlohmann::json::exception&) {
  return failed("its answer is not a choice with probabilities");
}

}  // namespace

Result<Endpoint> completed(Endpoint endpoint) {
  const auto address = parse_address(endpoint.url, "/v1/systemone");
  if (!address)
    return failure("bad_endpoint", "A model's URL must be http or https, with no user and no query",
                   "Write it like https://models.example.org/v1/systemone.");
  if (endpoint.key && !address->is_encrypted && !address->is_this_machine)
    return failure("bad_endpoint", "A key would cross the network in the clear",
                   "Use https, or leave out the key.");
  endpoint.url = address->url;
  if (endpoint.model.empty())
    endpoint.model = address->path.ends_with("/evaluate") ? "typesafe-ai/jev" : "jev-latest";
  if (!std::ranges::all_of(endpoint.model, [](char c) { return c >= ' ' && c <= '~'; }))
    return failure("bad_endpoint", "A model's name must be ASCII", "Write it as its API does.");
  return endpoint;
}

std::optional<Decision> forced_move(const referee::Game& game) {
  const std::vector<std::string> moves = game.legal_moves();
  return moves.size() == 1 ? std::optional(Decision{moves.front(), {}}) : std::nullopt;
}

Asked Model::ask(const referee::Game& game, const Cancellation& cancellation) {
  if (const auto wanted = cancellation.check(); !wanted) return failed(wanted.error().message);
  const std::vector<Option> options = options_in(game);
  const auto response =
      post_json(endpoint_, request_for(game, options, endpoint_.model), cancellation);
  if (!response) return failed(std::format("the call failed ({})", response.error()));
  if (response->status / 100 == 2) return decision_in(response->body, options);
  // It speaks for the key, so every other game waits too.
  if (response->retry_after <= kLongestRetryAfter) hold_until(Clock::now() + response->retry_after);
  return refused(*response);
}

std::optional<Milliseconds> Model::pause_after(const FailedCall& call, int failures) const {
  if (call.is_final || failures > kRetries) return std::nullopt;
  return endpoint_.first_pause * (1 << (failures - 1));
}

void Model::wait_for_turn(const Cancellation& cancellation) {
  const Clock::duration spacing =
      endpoint_.calls_per_minute == 0
          ? Clock::duration()
          : Clock::duration(std::chrono::minutes(1)) / endpoint_.calls_per_minute;
  for (;;) {
    Clock::time_point due = not_before_;
    const Clock::time_point now = Clock::now();
    if (due <= now && not_before_.compare_exchange_weak(due, now + spacing)) return;
    const auto left = std::chrono::ceil<Milliseconds>(std::max(due, now) - now);
    if (!cancellation.wait_for({}, left)) return;
  }
}

void Model::hold_until(Clock::time_point time) {
  for (Clock::time_point due = not_before_; due < time;)
    if (not_before_.compare_exchange_weak(due, time)) return;
}

}  // namespace drydock::decision
