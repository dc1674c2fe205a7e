// The C that goes into every engine. It is part of this program, so that it cannot go missing or
// change without the cache noticing.
#pragma once

#include <string_view>

namespace drydock {

extern const std::string_view kAbiSource;
extern const std::string_view kAddressingSource;
extern const std::string_view kOperatorsSource;
extern const std::string_view kSupportSource;

}  // namespace drydock
