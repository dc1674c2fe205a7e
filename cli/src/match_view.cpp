#include "match_view.h"

#include <algorithm>
#include <format>

#include "drydock/contract/text.h"
#include "rating_table.h"

namespace drydock::cli {
namespace {

using match::Duel;
using match::Plan;
using match::Score;
using match::Sprt;

std::string with_margin(double value, double margin) {
  if (!std::isfinite(value)) return "unknown";
  return std::format("{:+.1f}{}", value + 0.0,
                     std::isfinite(margin) ? std::format(" ±{:.1f}", margin) : "");
}

// The first engine's games against all the others.
Duel first_engines_games(const Score& score) {
  Duel all;
  for (const Duel& duel : score.duels) {
    if (duel.one != 0) continue;
    std::ranges::transform(all.games, duel.games, all.games.begin(), std::plus());
    std::ranges::transform(all.pairs, duel.pairs, all.pairs.begin(), std::plus());
  }
  return all;
}

// What is not finite becomes null.
Json duel_json(const Duel& duel) {
  const match::Estimate estimate = match::estimate_of(duel.pairs);
  return {{"wins", duel.games[2]},
          {"draws", duel.games[1]},
          {"losses", duel.games[0]},
          {"pentanomial", duel.pairs},
          {"elo", estimate.elo},
          {"error95", estimate.error95},
          {"nelo", estimate.normalised_elo},
          {"neloError95", estimate.normalised_error95},
          {"los", estimate.los}};
}

Json show_duel(const Console& console, const Plan& plan, const Duel& duel) {
  const auto [losses, draws, wins] = duel.games;
  const match::Estimate estimate = match::estimate_of(duel.pairs);
  const std::string& one = plan.engines[duel.one].name;
  const std::string& other = plan.engines[duel.other].name;
  console.line(std::format("{}: +{} ={} -{}, pairs {}",
                           console.styled(Style::Bold, one + " v " + other), wins, draws, losses,
                           duel.pairs));
  console.line(std::format(
      "  Elo {}, normalised {}{}", with_margin(estimate.elo, estimate.error95),
      with_margin(estimate.normalised_elo, estimate.normalised_error95),
      std::isfinite(estimate.los) ? std::format(", LOS {:.1f}%", 100 * estimate.los) : ""));
  Json json{{"engine", one}, {"opponent", other}};
  json.update(duel_json(duel));
  return json;
}

Json show_test(const Console& console, const Plan& plan, const Score& score) {
  if (!plan.sprt) return nullptr;
  const auto [elo0, elo1, model] = *plan.sprt;
  const bool is_gain = score.llr > 0;
  const char* model_name = model == Sprt::Model::Normalised ? "normalized" : "logistic";
  std::string verdict = "Not decided: more --games go on from here with --out.";
  if (score.is_decided())
    verdict = console.styled(
        is_gain ? Style::Green : Style::Red,
        std::format("H{} accepted: {} is nearer {:+g} than {:+g}.", is_gain ? 1 : 0,
                    plan.engines[0].name, is_gain ? elo1 : elo0, is_gain ? elo0 : elo1));
  console.line(std::format("  SPRT [{:g}, {:g}], {}: LLR {:.2f} of ±{:.2f}. {}", elo0, elo1,
                           model_name, score.llr, Sprt::bound(), verdict));
  return {{"elo0", elo0},
          {"elo1", elo1},
          {"model", model_name},
          {"llr", score.llr},
          {"lower", -Sprt::bound()},
          {"upper", Sprt::bound()},
          {"result", score.is_decided() ? Json(is_gain ? "H1" : "H0") : Json()}};
}

Json show_standings(const Console& console, const Plan& plan, const Score& score) {
  std::vector<std::string> names;
  names.reserve(plan.engines.size());
  for (const worker::Seat& seat : plan.engines) names.push_back(seat.name);
  referee::Results results{std::vector<std::int64_t>(names.size()), {}};
  for (const auto& [one, other, games, pairs] : score.duels)
    results.meetings.emplace_back(one, other, games[2], games[1], games[0]);
  console.line();
  return show_ratings(console, names, results);
}

std::vector<std::string> warnings_of(const Plan& plan, const Score& score) {
  std::vector<std::string> warnings;
  if (score.repeated > 0)
    warnings.push_back(
        std::format("{} of the games repeat an earlier one, so the margins are too narrow. Use a "
                    "larger book, or none.",
                    score.repeated));
  if (score.skipped_openings > 0)
    warnings.push_back(std::format("Openings that end the game already, and were skipped: {}.",
                                   score.skipped_openings));
  if (const auto& [count, first_game, explanation] = score.stopped; count > 0)
    warnings.push_back(
        std::format("Games that were stopped, and do not count: {}. The first was game {}. {}",
                    count, first_game, explanation));
  for (const auto& [engine, faults] : score.forfeits) {
    const std::string advice =
        plan.can_be_replayed
            ? std::format("`drydock replay --number {}` on the match's --out folder tells why.",
                          faults.first_game)
            : "`drydock check --game chess` may tell why.";
    warnings.push_back(std::format("{} lost {} by its own faults. In game {}, {} {}",
                                   plan.engines[engine].name, faults.count, faults.first_game,
                                   faults.explanation, advice));
  }
  return warnings;
}

}  // namespace

std::string progress_text(const Plan& plan, const Score& score, Clock::duration elapsed) {
  const match::Estimate estimate = match::estimate_of(first_engines_games(score).pairs);
  std::string text = std::format("{}/{}  Elo {}", score.games, score.planned,
                                 with_margin(estimate.elo, estimate.error95));
  auto games_left = static_cast<double>(score.planned - score.games);
  if (plan.sprt) {
    text += std::format("  LLR {:.2f}", score.llr);
    // If it goes on as it has.
    games_left = std::min(games_left, static_cast<double>(score.games) *
                                          std::max(0.0, Sprt::bound() / std::abs(score.llr) - 1));
  }
  if (score.games == score.resumed) return text;
  const auto left = std::chrono::duration<double>(elapsed) * games_left /
                    static_cast<double>(score.games - score.resumed);
  const auto seconds = std::llround(left.count());
  return text +
         std::format("  {}:{:02}:{:02} left", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

void show_match(const Console& console, const Plan& plan, const Score& score) {
  const std::uint64_t counted = score.games - score.stopped.count;
  Json json{{"ok", true}, {"game", name_of(plan.game)}, {"seed", plan.seed}, {"games", counted}};
  json.update(duel_json(first_engines_games(score)));
  for (const Duel& duel : score.duels) json["duels"].push_back(show_duel(console, plan, duel));
  json["sprt"] = show_test(console, plan, score);
  if (plan.engines.size() > 2) json["engines"] = show_standings(console, plan, score);

  std::string endings;
  for (const auto& [reason, count] : score.endings) {
    json["reasons"][name_of(reason)] = count;
    endings += std::format("{} {} {}", endings.empty() ? ":" : ",", count, name_of(reason));
  }
  console.line(std::format(
      "\n{} games{}{}", with_commas(counted),
      score.resumed == 0 ? "" : std::format(" ({} from before)", score.resumed), endings));
  json.update({{"repeated", score.repeated},
               {"stopped", score.stopped.count},
               {"skippedOpenings", score.skipped_openings},
               {"warnings", warnings_of(plan, score)}});
  for (const std::string& warning : warnings_of(plan, score))
    console.line(std::format("{} {}", console.styled(Style::Yellow, "Warning:"), warning));
  console.json(json);
}

}  // namespace drydock::cli
