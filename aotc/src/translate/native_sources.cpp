#include "translate/native_sources.h"

namespace drydock {
namespace {

// NOLINTBEGIN(modernize-avoid-c-arrays)
constexpr char kAbi[] = {
#embed "../../../runtime/include/drydock/runtime/abi.h"
};
constexpr char kAddressing[] = {
#embed "../../native/addressing.h"
};
constexpr char kOperators[] = {
#embed "../../native/operators.h"
    ,
#embed "../../native/vectors.h"
};
constexpr char kSupport[] = {
#embed "../../native/support.c"
};
// NOLINTEND(modernize-avoid-c-arrays)

}  // namespace

const std::string_view kAbiSource(kAbi, sizeof kAbi);
const std::string_view kAddressingSource(kAddressing, sizeof kAddressing);
const std::string_view kOperatorsSource(kOperators, sizeof kOperators);
const std::string_view kSupportSource(kSupport, sizeof kSupport);

}  // namespace drydock
