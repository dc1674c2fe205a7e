#include "store/disk.h"

#include <system_error>

namespace drydock::server {

Error error_of(const std::exception& thrown) {
  const auto* system = dynamic_cast<const std::system_error*>(&thrown);
  const auto* setback = dynamic_cast<const Setback*>(&thrown);
  std::string code = setback != nullptr ? setback->code : "system_error";
  if (system != nullptr && (system->code().value() == ENOSPC || system->code().value() == EDQUOT))
    code = kDiskFull;
  return {code, thrown.what(),
          code == kDiskFull ? "Free some space on that disk."
                            : "Check the machine's free memory and disk."};
}

std::optional<std::uint64_t> free_bytes(const Path& folder) {
  std::error_code error;
  const std::filesystem::space_info disk = space(folder, error);
  return error || disk.capacity == 0 ? std::nullopt : std::optional(disk.available);
}

}  // namespace drydock::server
