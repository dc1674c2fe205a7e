#include "bridge.h"

#include <cstdint>
#include <nlohmann/json.hpp>

#include "drydock/instrumenter/admission.h"

DRYDOCK_IMPORT(next_size) std::size_t host_next_size();
DRYDOCK_IMPORT(take) void host_take(char* bytes);
DRYDOCK_IMPORT(give) void host_give(const char* bytes, std::size_t size);

namespace drydock::browser {

std::string take() {
  std::string bytes(host_next_size(), '\0');
  host_take(bytes.data());
  return bytes;
}

void give(std::string_view bytes) { host_give(bytes.data(), bytes.size()); }

void give_json(const Json& value) { give(dump(value)); }

std::string dump(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json json_of(const Error& error) {
  return {{"code", error.code}, {"message", error.message}, {"hint", error.hint}};
}

Submission Submission::take() {
  Submission submission{browser::take(), {}};
  submission.files.resize(std::stoul(browser::take()));
  for (DataFile& file : submission.files) file = {browser::take(), browser::take()};
  return submission;
}

Result<Module> Submission::admit() const {
  return admit_files(files).and_then([this] { return drydock::admit(wasm); });
}

}  // namespace drydock::browser
