// The anchor of the shogi ratings. Any change to its play moves them all.
#include "search.h"
#include "shogi_evaluation.h"

constexpr reference::Level kLevel{
    .name = "Drydock sentinel",
    .insight = reference::Insight::Activity,
    .quiescent_checks = true,
    .base_nodes = 6'000,
    .nodes_per_ms = 120,
    .table_bits = 14,
    .noise = 8,
};

int main() { reference::run<reference::shogi::Position, kLevel>(); }
