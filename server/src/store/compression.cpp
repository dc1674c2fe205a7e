#include "store/compression.h"

#include <zlib.h>

#include <stdexcept>

namespace drydock::server {
namespace {

// The format does not hold the size, so the room doubles until it is enough.
std::string transformed(std::string_view input, decltype(compress) transform, std::size_t room) {
  for (std::string output;; room *= 2) {
    output.resize(room);
    uLongf size = room;
    const int status = transform(reinterpret_cast<Bytef*>(output.data()), &size,
                                 reinterpret_cast<const Bytef*>(input.data()), input.size());
    if (status == Z_OK) return output.substr(0, size);
    if (status != Z_BUF_ERROR) throw std::runtime_error(zError(status));
  }
}

}  // namespace

std::string compressed(std::string_view text) {
  return transformed(text, compress, compressBound(text.size()));
}

std::string expanded(std::string_view bytes) {
  return transformed(bytes, uncompress, 16 * (bytes.size() + 1));
}

}  // namespace drydock::server
