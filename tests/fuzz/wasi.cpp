// An engine that makes any calls with any arguments, and stores anything in its memory between
// them.

#include "drydock/runtime/wasi.h"

#include <array>
#include <ranges>

#include "drydock/contract/preview1.h"
#include "drydock/system/bytes.h"
#include "targets.h"

namespace drydock::fuzz {
namespace {

struct Stopped : std::exception {};

class Caller final : public Host {
 public:
  explicit Caller(std::string_view script) : script_(script) {}

  std::uint64_t memory_size() const override { return memory_.size(); }
  void read_memory(std::uint32_t address, std::span<char> bytes) const override {
    promise(address + bytes.size() <= memory_.size());
    memory_.copy(bytes.data(), bytes.size(), address);
  }
  void write_memory(std::uint32_t address, std::string_view bytes) override {
    promise(address + bytes.size() <= memory_.size());
    bytes.copy(memory_.data() + address, bytes.size());
  }
  TurnRequest next_turn(const Turn& finished) override {
    check(finished);
    return {"position startpos\ngo", kLimit};
  }
  void stop(const Turn& last) override {
    check(last);
    throw Stopped();
  }

  // Returns whether a call succeeded.
  bool run() {
    std::int64_t fuel = 0;
    Wasi wasi(*this, fuel, 100, {{"a/b", "text"}, {"a/c/d", ""}, {"e", std::string(300, 'e')}}, 1);
    if (take<std::uint8_t>() % 2 == 1) wasi.start_tracing();
    wasi.begin_turn({"", kLimit});
    bool has_succeeded = false;
    try {
      while (!script_.empty()) has_succeeded |= step(wasi);
    } catch (const Stopped&) {
      return has_succeeded;
    }
    return has_succeeded;
  }

 private:
  static constexpr Milliseconds kLimit{1};

  static void check(const Turn& turn) {
    promise(turn.charged <= kLimit.count() * kInstructionsPerMillisecond);
    promise(turn.output.size() <= kMaxTurnOutputBytes && turn.errors.size() <= kKeptErrorBytes);
    promise(turn.calls.size() <= kMaxTracedCalls && is_printable(turn.cause));
  }

  std::string_view take(std::size_t size) {
    return std::exchange(script_, script_.substr(std::min(size, script_.size()))).substr(0, size);
  }
  template <typename T>
  T take() {
    return value_of<T>(take(sizeof(T)));
  }

  // Mostly small, or near the end of memory or of the numbers.
  std::uint64_t take_argument() {
    const auto code = take<std::uint8_t>();
    switch (code) {
      case 0xfd: return kPageBytes - take<std::uint8_t>();
      case 0xfe: return ~std::uint64_t{take<std::uint8_t>()};
      case 0xff: return take<std::uint64_t>();
      default: return code;
    }
  }

  bool step(Wasi& wasi) {
    const auto function = take<std::uint8_t>();
    if (function >= kPreview1.size()) {
      const auto address = take<std::uint8_t>();
      write_memory(address, take(function - kPreview1.size()));
      return false;
    }
    std::array<std::uint64_t, 9> arguments{};
    for (std::uint64_t& argument : arguments | std::views::take(kPreview1[function].arity()))
      argument = take_argument();
    return wasi.call(function, arguments.data()) == 0;
  }

  std::string_view script_;
  std::string memory_ = std::string(kPageBytes, '\0');
};

}  // namespace

bool wasi(std::string_view bytes) { return Caller(bytes).run(); }

}  // namespace drydock::fuzz
