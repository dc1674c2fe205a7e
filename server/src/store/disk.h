// Room on the disk, and telling the lack of it from other failures.
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>

#include "drydock/system/file.h"

namespace drydock::server {

inline constexpr const char* kDiskFull = "disk_full";

// An error that undoes a transaction, and keeps its code.
class Setback : public std::runtime_error {
 public:
  explicit Setback(const Error& error) : std::runtime_error(error.message), code(error.code) {}

  std::string code;
};

// Its code is `kDiskFull` for a full disk or quota, whoever met it.
Error error_of(const std::exception& thrown);

// What an ordinary user may still write there. Empty where the file system does not tell.
std::optional<std::uint64_t> free_bytes(const Path& folder);

}  // namespace drydock::server
