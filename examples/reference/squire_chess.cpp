// The gate of chess: just strong enough to keep the unchanged starter out.
#include "chess_evaluation.h"
#include "search.h"

constexpr reference::Level kLevel{
    .name = "Drydock squire",
    .insight = reference::Insight::Placement,
    .quiescent_checks = false,
    .base_nodes = 900,
    .nodes_per_ms = 100,
    .table_bits = 12,
    .noise = 16,
};

int main() { reference::run<reference::chess::Position, kLevel>(); }
