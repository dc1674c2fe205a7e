// Counts and times what workers are given, wherever they are.
#pragma once

#include "drydock/worker/workers.h"
#include "operating/metrics.h"

namespace drydock::server {

// `metrics` must outlast the result.
std::unique_ptr<worker::Workers> metered(std::unique_ptr<worker::Workers> workers,
                                         Metrics& metrics);

}  // namespace drydock::server
