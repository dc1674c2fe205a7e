// Whether the arena takes an engine. A refusal's code starts with "rejected_".
#pragma once

#include <span>
#include <string_view>

#include "drydock/contract/data_file.h"
#include "drydock/contract/error.h"
#include "drydock/instrumenter/module.h"

namespace drydock {

// Safe on any bytes, in one pass, in time and memory that grow only with their length.
Result<Module> admit(std::string_view wasm);

// For a module of any size. It reads only the sections' frames, and admits nothing.
Result<std::string> without_custom_sections(std::string_view wasm, bool keeps_names);

Result<> admit_files(std::span<const DataFile> files);

}  // namespace drydock
