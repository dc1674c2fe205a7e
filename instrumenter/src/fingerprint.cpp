// Most of a small engine is its language's library, so what two engines share says little.
// Functions that are the same in both are set aside, be they library or not, and the rest decides:
// a rebuilt engine has almost nothing left, or has the same phrases in a new arrangement.

#include "drydock/instrumenter/fingerprint.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <ranges>

#include "admission/instruction.h"

namespace drydock {
namespace {

using wabt::Opcode;
using Hashes = std::vector<std::uint32_t>;
using Routines = std::vector<std::reference_wrapper<const Fingerprint::Routine>>;

constexpr int kPhraseLength = 4;
// A larger constant may be an address.
constexpr std::int64_t kLargestPlainNumber = 1023;
constexpr std::size_t kRunBytes = 16;
constexpr std::uint32_t kOneRunIn = 8;
// What differs is an edit, and not another program, when it is under both of these.
constexpr std::size_t kEditInstructions = 600;
constexpr double kEditShare = 0.05;
// Libraries bring data too, so data only tips the balance.
constexpr double kWeightOfData = 0.2;

constexpr std::uint64_t mixed(std::uint64_t hash, std::uint64_t value) {
  hash = (hash ^ value) * 0x9e3779b97f4a7c15;
  return hash ^ (hash >> 32);
}

void sort_and_unique(Hashes& hashes) {
  std::ranges::sort(hashes);
  hashes.erase(std::ranges::unique(hashes).begin(), hashes.end());
}

std::uint64_t token_of(const Instruction& instruction) {
  const bool is_plain = instruction.opcode == Opcode::I64Const ||
                        (instruction.opcode == Opcode::I32Const &&
                         std::abs(instruction.integer) <= kLargestPlainNumber);
  return mixed(mixed(1, instruction.opcode), is_plain ? instruction.integer : 0);
}

// These follow from how registers and blocks were laid out.
bool is_plumbing(Opcode opcode) {
  return opcode == Opcode::LocalGet || opcode == Opcode::LocalSet || opcode == Opcode::LocalTee ||
         opcode == Opcode::Block || opcode == Opcode::End;
}

Fingerprint::Routine routine_of(const Module& module, const Function& function) {
  Fingerprint::Routine routine;
  Reader reader(module.bytes, function);
  reader.skip_locals();
  std::uint64_t phrase = 0;
  for (Instruction instruction; reader.remaining() != 0; ++routine.size) {
    read_instruction(reader, instruction);
    const std::uint64_t token = token_of(instruction);
    routine.hash = mixed(routine.hash, token);
    if (is_plumbing(instruction.opcode)) continue;
    // Each token is shifted out again after kPhraseLength more.
    phrase = (phrase << (64 / kPhraseLength)) + token;
    routine.phrases.push_back(mixed(0, phrase));
  }
  sort_and_unique(routine.phrases);
  return routine;
}

void sample(std::string_view bytes, Hashes& hashes) {
  std::uint64_t run = 0;
  for (const unsigned char byte : bytes) {
    run = (run << (64 / kRunBytes)) + mixed(1, byte);
    if (const std::uint32_t hash = mixed(0, run); hash % kOneRunIn == 0) hashes.push_back(hash);
  }
}

double overlap(const Hashes& one, const Hashes& other) {
  Hashes both;
  std::ranges::set_intersection(one, other, std::back_inserter(both));
  const std::size_t most = std::max({one.size(), other.size(), 1UZ});
  return static_cast<double>(both.size()) / static_cast<double>(most);
}

Routines routines_only_in(const Fingerprint& having, const Fingerprint& lacking) {
  Routines only;
  for (const Fingerprint::Routine& routine : having.routines)
    if (!std::ranges::binary_search(lacking.routines, routine.hash, {},
                                    &Fingerprint::Routine::hash))
      only.emplace_back(routine);
  return only;
}

std::size_t size_of(const auto& routines) {
  std::size_t size = 0;
  for (const Fingerprint::Routine& routine : routines) size += routine.size;
  return size;
}

Hashes phrases_of(const Routines& routines) {
  Hashes phrases;
  for (const Fingerprint::Routine& routine : routines) phrases.append_range(routine.phrases);
  sort_and_unique(phrases);
  return phrases;
}

}  // namespace

Fingerprint fingerprint_of(const Module& module, std::span<const DataFile> files) {
  Fingerprint fingerprint;
  for (const Function& function : module.functions | std::views::drop(module.imports.size()))
    fingerprint.routines.push_back(routine_of(module, function));
  std::ranges::sort(fingerprint.routines, {}, &Fingerprint::Routine::hash);
  for (const DataSegment& segment : module.data) sample(segment.bytes, fingerprint.data);
  for (const DataFile& file : files) sample(file.bytes, fingerprint.data);
  sort_and_unique(fingerprint.data);
  return fingerprint;
}

double likeness(const Fingerprint& one, const Fingerprint& other) {
  const Routines left = routines_only_in(one, other);
  const Routines right = routines_only_in(other, one);
  const std::size_t different = std::max(size_of(left), size_of(right));
  const bool is_an_edit =
      different <= kEditInstructions &&
      static_cast<double>(different) <= kEditShare * static_cast<double>(size_of(one.routines));
  const double code = is_an_edit ? 1 : overlap(phrases_of(left), phrases_of(right));
  return (1 - kWeightOfData) * code + kWeightOfData * overlap(one.data, other.data);
}

}  // namespace drydock
