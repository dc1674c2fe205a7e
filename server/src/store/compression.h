#pragma once

#include <string>
#include <string_view>

namespace drydock::server {

// In zlib's format. Damaged bytes are an exception.
std::string compressed(std::string_view text);
std::string expanded(std::string_view bytes);

std::string gzipped(std::string_view bytes);

}  // namespace drydock::server
