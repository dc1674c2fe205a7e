#pragma once

#include <cstdint>

#include "bridge.h"
#include "drydock/diagnosis/diagnosis.h"

namespace drydock::browser {

// What a diagnosis needs of the host's engine of that number. `submission` must outlive it.
Result<diagnosis::Subject> subject_of(int engine, const Submission& submission,
                                      std::uint64_t random_state);

// A diagnosis for people: its `side` and `findings`, and lines about its `memory`.
Json view_of(const diagnosis::Diagnosis& diagnosis);

}  // namespace drydock::browser
