#pragma once

#include <gtest/gtest.h>

#include <cstdlib>

#include "drydock/system/file.h"

namespace drydock {

// A test with an empty folder of its own.
class ScratchTest : public testing::Test {
 protected:
  ScratchTest() {
    std::string name = testing::TempDir() + "drydock-test-XXXXXX";
    scratch = mkdtemp(name.data());
  }
  void TearDown() override { remove_all(scratch); }

  Path scratch;
};

}  // namespace drydock
