// The anchor of the chess ratings. Any change to its play moves them all.
#include "chess_evaluation.h"
#include "search.h"

constexpr reference::Level kLevel{
    .name = "Drydock sentinel",
    .insight = reference::Insight::Activity,
    .quiescent_checks = false,
    .base_nodes = 8'000,
    .nodes_per_ms = 240,
    .table_bits = 14,
    .noise = 6,
};

int main() { reference::run<reference::chess::Position, kLevel>(); }
