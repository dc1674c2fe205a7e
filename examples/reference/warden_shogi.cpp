// A mark well above the anchor of the shogi ratings.
#include "search.h"
#include "shogi_evaluation.h"

constexpr reference::Level kLevel{
    .name = "Drydock warden",
    .insight = reference::Insight::Mating,
    .quiescent_checks = true,
    .base_nodes = 8'000,
    .nodes_per_ms = 470,
    .table_bits = 14,
    .noise = 8,
};

int main() { reference::run<reference::shogi::Position, kLevel>(); }
