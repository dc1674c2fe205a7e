#include <algorithm>
#include <format>
#include <ranges>

#include "drydock/contract/limits.h"
#include "drydock/contract/text.h"
#include "drydock/instrumenter/admission.h"

namespace drydock {
namespace {

bool is_segment(std::string_view segment) {
  constexpr std::string_view kAllowed =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789._-";
  // A file under "." could never be opened, since opening drops that segment.
  return !segment.empty() && segment != "." && segment != ".." &&
         segment.find_first_not_of(kAllowed) == std::string_view::npos;
}

bool is_path(std::string_view path) {
  return !path.empty() && std::ranges::all_of(path | std::views::split('/'), [](auto segment) {
    return is_segment(std::string_view(segment));
  });
}

std::unexpected<Error> refused(std::string message, std::string hint) {
  return failure("rejected_files", std::move(message), std::move(hint));
}

}  // namespace

Result<> admit_files(std::span<const DataFile> files) {
  if (files.size() > kMaxFiles)
    return refused(std::format("Data files: {}, and the limit is {}", files.size(), kMaxFiles),
                   "Join small files into one.");
  std::size_t total = 0;
  for (const DataFile& file : files) {
    if (!is_path(file.path))
      return refused(std::format("{} is not a valid path for a data file", in_quotes(file.path)),
                     "Use a relative path like eval/nn.bin: letters, digits, '.', '_' and '-', "
                     "joined by '/', with no . or .. in it.");
    if (total += file.bytes.size(); total > kMaxFileBytes)
      return refused(std::format("With {}, the data files pass their limit of {} in all",
                                 in_quotes(file.path), size_text(kMaxFileBytes)),
                     "Quantise or compress the largest one.");
    for (const DataFile& other : files) {
      if (&other != &file && other.path == file.path)
        return refused(std::format("Two data files are called {}", in_quotes(file.path)),
                       "Give each file its own path.");
      if (other.path.starts_with(file.path + '/'))
        return refused(std::format("{} is both a data file and the folder of {}",
                                   in_quotes(file.path), in_quotes(other.path)),
                       "Rename one of the two.");
    }
  }
  return {};
}

}  // namespace drydock
