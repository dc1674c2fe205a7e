// The gate of shogi: just strong enough to keep the unchanged starter out.
#include "search.h"
#include "shogi_evaluation.h"

constexpr reference::Level kLevel{
    .name = "Drydock squire",
    .insight = reference::Insight::Placement,
    .quiescent_checks = false,
    .base_nodes = 600,
    .nodes_per_ms = 46,
    .table_bits = 12,
    .noise = 16,
};

int main() { reference::run<reference::shogi::Position, kLevel>(); }
