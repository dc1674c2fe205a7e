#include "translate/wrapping.h"

#include <cctype>
#include <charconv>
#include <cstdint>
#include <format>
#include <ranges>
#include <stdexcept>

#include "drydock/contract/limits.h"
#include "drydock/runtime/abi.h"

namespace drydock {
namespace {

constexpr std::string_view kMark = "%gs:";

// "%rax" to "%eax", and "%r8" to "%r8d". A scale, or no register, stays as it is.
std::string narrowed(std::string_view name) {
  if (!name.starts_with('%')) return std::string(name);
  if (!name.starts_with("%r") || name == "%rip" || name == "%rsp")
    throw std::runtime_error(std::format("An address in {} cannot wrap", name));
  return std::isdigit(static_cast<unsigned char>(name[2])) != 0
             ? std::format("{}d", name)
             : std::format("%e{}", name.substr(2));
}

// Consumes an operand such as "-8(%rax,%r9,4)" from the front of `text`.
std::string wrap_operand(std::string_view& text) {
  std::int64_t displacement = 0;
  text = {std::from_chars(text.begin(), text.end(), displacement).ptr, text.end()};
  if (!text.starts_with('(')) {
    // A constant is wrapped here, and one that lies past all memory faults as well at 0.
    const auto address = static_cast<std::uint32_t>(displacement);
    return std::to_string(address < kDrydockMemoryBase + kMaxPages * kPageBytes ? address : 0);
  }
  const std::size_t end = text.find(')');
  std::string registers;
  for (const auto part : text.substr(1, end - 1) | std::views::split(','))
    registers += narrowed(std::string_view(part)) + ',';
  registers.pop_back();
  text.remove_prefix(end + 1);
  return std::format("{}({})", displacement, registers);
}

}  // namespace

std::string wrap_addresses(std::string_view assembly) {
  std::string wrapped;
  for (std::size_t at = assembly.find(kMark); at != std::string_view::npos;
       at = assembly.find(kMark)) {
    wrapped += assembly.substr(0, at);
    assembly.remove_prefix(at + kMark.size());
    wrapped += wrap_operand(assembly);
  }
  return wrapped.append(assembly);
}

}  // namespace drydock
