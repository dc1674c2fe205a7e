// poll_oneoff: waiting for a clock spends virtual time, and waiting for input ends the turn.

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <utility>

#include "drydock/contract/prices.h"
#include "drydock/runtime/wasi.h"

namespace drydock {
namespace {

enum class Awaited : std::uint8_t { Clock, Read, Write };

// These two are laid out as preview1 has them.
struct RawSubscription {
  std::uint64_t user_data;
  Awaited awaited;
  alignas(8) std::uint32_t id;
  std::uint64_t timeout;
  std::uint64_t precision;
  std::uint16_t flags;
};
static_assert(sizeof(RawSubscription) == 48);

using RawEvent = std::array<std::uint64_t, 4>;

constexpr std::uint16_t kAbsoluteTime = 1;

}  // namespace

struct Wasi::Subscription {
  U64 user_data;
  Awaited awaited;
  Errno error = Errno::Success;
  // On the monotonic clock.
  std::optional<U64> due = {};
  bool is_for_input = false;
};

Wasi::Subscription Wasi::load_subscription(U64 address) {
  const auto raw = load<RawSubscription>(address);
  Subscription subscription{raw.user_data, raw.awaited};
  if (raw.awaited > Awaited::Write || (raw.awaited == Awaited::Clock && raw.id >= kClocks)) {
    subscription.error = Errno::Invalid;
  } else if (raw.awaited == Awaited::Clock && raw.flags & kAbsoluteTime) {
    subscription.due = raw.timeout - std::min(raw.timeout, raw.id == 0 ? kEpoch : 0);
  } else if (raw.awaited == Awaited::Clock) {
    const U64 now = meter_.nanoseconds();
    subscription.due = now + std::min(raw.timeout, std::numeric_limits<U64>::max() - now);
  } else if (files_.find(raw.id) == nullptr) {
    subscription.error = Errno::BadDescriptor;
  } else {
    subscription.is_for_input = raw.awaited == Awaited::Read && raw.id == FileSystem::kInput;
  }
  return subscription;
}

Errno Wasi::poll_oneoff(U32 subscriptions, U32 events, U32 count, U32 result) {
  if (count == 0 || count > kMaxSubscriptions) return Errno::Invalid;
  charge(kSubscriptionPrice * count);
  require_range(events, sizeof(RawEvent) * count);
  require_range(result, sizeof(U32));

  std::vector<Subscription> all;
  std::optional<U64> earliest;
  for (U64 i = 0; i < count; ++i) {
    const auto due =
        all.emplace_back(load_subscription(subscriptions + i * sizeof(RawSubscription))).due;
    if (due && (!earliest || due < earliest)) earliest = due;
  }
  const auto is_ready = [this](const Subscription& subscription) {
    if (subscription.due) return *subscription.due <= meter_.nanoseconds();
    return !subscription.is_for_input || !pending_input().empty();
  };
  if (std::ranges::none_of(all, is_ready)) {
    if (earliest)
      meter_.wait(*earliest - meter_.nanoseconds());
    else
      block();
    charge(0);
  }

  U32 reported = 0;
  for (const Subscription& subscription : all) {
    if (!is_ready(subscription)) continue;
    const U64 error_and_type = std::to_underlying(subscription.error) |
                               U64{std::to_underlying(subscription.awaited)} << 16;
    store(events + sizeof(RawEvent) * reported++,
          RawEvent{subscription.user_data, error_and_type,
                   subscription.is_for_input ? pending_input().size() : 0, 0});
  }
  store(result, reported);
  return Errno::Success;
}

}  // namespace drydock
