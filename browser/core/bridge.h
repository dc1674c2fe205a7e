// The core's side of browser/src/core.ts. Numbers cross as arguments, and bytes through two queues.
#pragma once

#include <cstddef>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "drydock/contract/data_file.h"
#include "drydock/contract/error.h"
#include "drydock/instrumenter/module.h"

#ifdef __wasm__
#define DRYDOCK_IMPORT(name) extern "C" [[clang::import_module("host"), clang::import_name(#name)]]
#define DRYDOCK_EXPORT(name) extern "C" [[clang::export_name(#name)]]
#else
// The linter reads this code as if it were native.
#define DRYDOCK_IMPORT(name) extern "C"
#define DRYDOCK_EXPORT(name) extern "C"
#endif

namespace drydock::browser {

using Json = nlohmann::ordered_json;

// The next bytes that the host has queued.
std::string take();
void give(std::string_view bytes);
void give_json(const Json& value);

// What is not UTF-8 becomes U+FFFD.
std::string dump(const Json& value);
Json json_of(const Error& error);

struct Submission {
  std::string wasm;
  std::vector<DataFile> files;

  // The module, the number of files, and each file's path and bytes.
  static Submission take();
  // Admits the files and then the module, which points into `wasm`.
  Result<Module> admit() const;
};

}  // namespace drydock::browser
