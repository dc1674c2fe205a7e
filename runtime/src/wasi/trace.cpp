// The trace of a turn's WASI calls, kept short: a search reads its clock thousands of times.

#include <algorithm>
#include <tuple>

#include "drydock/contract/preview1.h"
#include "drydock/runtime/wasi.h"

namespace drydock {

void Wasi::trace_call(U32 function, const U64* arguments) {
  std::vector<WasiCall>& calls = turn_.calls;
  if (calls.size() == kMaxTracedCalls) {
    const auto first = calls.begin() + kMaxTracedCalls / 4;
    const auto last = first + kMaxTracedCalls / 4;
    for (auto dropped = first; dropped != last; ++dropped)
      last->skipped += dropped->skipped + dropped->count;
    calls.erase(first, last);
  }
  calls.push_back({.function = function, .charged = meter_.charged()});
  std::copy_n(arguments, kPreview1[function].arity(), calls.back().arguments.begin());
}

void Wasi::trace_result(Errno result) {
  std::vector<WasiCall>& calls = turn_.calls;
  // A call that waited for input was handed over with the turn before.
  if (calls.empty()) return;
  calls.back().result = std::to_underlying(result);
  const auto identity = [](const WasiCall& call) {
    return std::tie(call.function, call.result, call.arguments, call.path);
  };
  if (calls.size() < 2 || identity(calls.end()[-2]) != identity(calls.back())) return;
  calls.pop_back();
  ++calls.back().count;
}

}  // namespace drydock
