#pragma once

#include <string>

namespace drydock {

// A read-only file that comes with an engine.
struct DataFile {
  std::string path;
  std::string bytes;
};

}  // namespace drydock
