// A compiler that was fed an untrusted module wrote this object, so every offset in it is checked.

#include "sandbox/loader.h"

#include <elf.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <optional>
#include <vector>

#include "drydock/contract/limits.h"
#include "drydock/system/bytes.h"
#include "drydock/system/file.h"

namespace drydock {
namespace {

constexpr std::uint64_t kMaxImageBytes = 512 * kMiB;
constexpr std::uint64_t kSystemPageBytes = 4096;

bool fits(std::uint64_t offset, std::uint64_t size, std::uint64_t room) {
  return offset <= room && size <= room - offset;
}

template <typename T>
std::optional<std::vector<T>> array_at(std::span<const char> bytes, std::uint64_t offset,
                                       std::uint64_t size) {
  if (!fits(offset, size, bytes.size())) return std::nullopt;
  return array_of<T>({bytes.data() + offset, size});
}

// The object needs no symbol, so pointers into itself are all that there is to fix.
bool relocate(std::span<char> image, const Elf64_Phdr& dynamic) {
  const auto entries = array_at<Elf64_Dyn>(image, dynamic.p_vaddr, dynamic.p_memsz);
  if (!entries) return false;
  const auto value_of = [&](Elf64_Sxword tag) {
    const auto entry = std::ranges::find(*entries, tag, &Elf64_Dyn::d_tag);
    return entry == entries->end() ? 0 : entry->d_un.d_val;
  };
  const auto fixes = array_at<Elf64_Rela>(image, value_of(DT_RELA), value_of(DT_RELASZ));
  return fixes && value_of(DT_JMPREL) == 0 &&
         std::ranges::all_of(*fixes, [&](const Elf64_Rela& fix) {
           const auto address = reinterpret_cast<std::uint64_t>(image.data()) + fix.r_addend;
           if (fix.r_info != R_X86_64_RELATIVE || !fits(fix.r_offset, sizeof address, image.size()))
             return false;
           std::memcpy(&image[fix.r_offset], &address, sizeof address);
           return true;
         });
}

bool protect(std::span<char> image, const Elf64_Phdr& segment) {
  int access = PROT_READ;
  if (segment.p_flags & PF_X)
    access |= PROT_EXEC;
  else if (segment.p_flags & PF_W && segment.p_type == PT_LOAD)
    access |= PROT_WRITE;
  const std::uint64_t start = segment.p_vaddr / kSystemPageBytes * kSystemPageBytes;
  return mprotect(image.data() + start, segment.p_vaddr + segment.p_memsz - start, access) == 0;
}

std::unexpected<Error> malformed() {
  return failure("bad_object", "The compiled engine is malformed", "");
}

}  // namespace

Result<LoadedEngine> load_engine(std::string_view object) {
  const auto headers = array_at<Elf64_Ehdr>(object, 0, sizeof(Elf64_Ehdr));
  if (!headers || !object.starts_with(ELFMAG)) return malformed();
  const Elf64_Ehdr& header = headers->front();
  auto segments = array_at<Elf64_Phdr>(object, header.e_phoff, header.e_phnum * sizeof(Elf64_Phdr));
  if (!segments) return malformed();

  std::uint64_t size = 0;
  for (const Elf64_Phdr& segment : *segments) {
    if (!fits(segment.p_vaddr, segment.p_memsz, kMaxImageBytes) ||
        !fits(segment.p_offset, segment.p_filesz, object.size()) ||
        segment.p_filesz > segment.p_memsz)
      return malformed();
    size = std::max(size, segment.p_vaddr + segment.p_memsz);
  }
  if (!fits(header.e_entry, sizeof(DrydockEngine), size)) return malformed();

  void* mapping = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) return system_failure("map the engine's code");
  const std::span image(static_cast<char*>(mapping), size);
  for (const Elf64_Phdr& segment : *segments)
    if (segment.p_type == PT_LOAD)
      object.copy(image.data() + segment.p_vaddr, segment.p_filesz, segment.p_offset);
  for (const Elf64_Phdr& segment : *segments)
    if (segment.p_type == PT_DYNAMIC && !relocate(image, segment)) return malformed();
  for (const Elf64_Word type : {PT_LOAD, PT_GNU_RELRO})
    for (const Elf64_Phdr& segment : *segments)
      if (segment.p_type == type && !protect(image, segment))
        return system_failure("protect the engine's code");
  return LoadedEngine{reinterpret_cast<const DrydockEngine*>(&image[header.e_entry]), image};
}

}  // namespace drydock
