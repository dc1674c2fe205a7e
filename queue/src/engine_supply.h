// How a worker comes by an engine's bytes.
#pragma once

#include "drydock/queue/work.h"
#include "wire.h"

namespace drydock::queue {

// Puts a question to the job's sender.
using AskForFile = std::function<Result<std::string>(const FileRequest&)>;

Result<Engine> fetch_engine(const std::string& job, const worker::EngineRef& ref,
                            const AskForFile& ask);

}  // namespace drydock::queue
