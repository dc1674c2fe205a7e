// Nothing that a worker says of a game counts until the referee here has said the same.
#pragma once

#include "wire.h"

namespace drydock::queue {

// Referees `job` again, between two players that recite the claim. That proves that the record is
// of this job, that its moves are legal and in time, that it ends as the rules say, and that the
// transcripts led to it. Only an audit proves that the engines said those things.
Result<worker::JobResult> rejudge(const worker::Job& job, Claim claim);

worker::JobResult void_result(const worker::Job& job, referee::ArenaFailure failure);

}  // namespace drydock::queue
