// The operators' engines: the gate's baseline, the anchor of the ratings, and any others.
#pragma once

#include <string>

#include "arena/arena.h"

namespace drydock::server {

inline constexpr double kAnchorRate = 1200;

std::string baseline_name(GameKind game);
std::string anchor_name(GameKind game);
// Of this or an earlier baseline, whose rating is never shown.
bool is_gate_engine(const Entry& engine);

// Empty while there is none that could play.
std::optional<Entry> baseline_of(Sql& sql, GameKind game);

// An engine that has the name already is retired, under a name with a number.
Entry install_reference(const Arena& arena, const Moment& at, const std::string& name,
                        GameKind game, const Engine& engine);
void link_references(const Moment& at, Id one, Id other, double difference, double error95);

// Gives a new arena the engines that come with Drydock.
void install_bundled_references(const Arena& arena);

}  // namespace drydock::server
