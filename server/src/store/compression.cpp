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

// As `compress`, with gzip's wrapping in place of zlib's.
int compress_as_gzip(Bytef* output, uLongf* size, const Bytef* input, uLong input_size) {
  constexpr int kGzipWindow = 16 + MAX_WBITS;
  z_stream stream{};
  int status = deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, kGzipWindow, MAX_MEM_LEVEL,
                            Z_DEFAULT_STRATEGY);
  if (status != Z_OK) return status;
  stream.next_in = const_cast<Bytef*>(input);
  stream.avail_in = input_size;
  stream.next_out = output;
  stream.avail_out = *size;
  status = deflate(&stream, Z_FINISH);
  *size = stream.total_out;
  deflateEnd(&stream);
  return status == Z_STREAM_END ? Z_OK : Z_BUF_ERROR;
}

}  // namespace

std::string compressed(std::string_view text) {
  return transformed(text, compress, compressBound(text.size()));
}

std::string gzipped(std::string_view bytes) {
  return transformed(bytes, compress_as_gzip, compressBound(bytes.size()));
}

std::string expanded(std::string_view bytes) {
  return transformed(bytes, uncompress, 16 * (bytes.size() + 1));
}

}  // namespace drydock::server
