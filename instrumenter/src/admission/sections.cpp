#include "admission/sections.h"

#include <algorithm>
#include <array>
#include <format>
#include <utility>

#include "admission/body_checker.h"
#include "admission/constant.h"
#include "drydock/contract/limits.h"
#include "drydock/contract/preview1.h"
#include "drydock/contract/text.h"

namespace drydock {
namespace {

constexpr std::size_t kHeaderBytes = 8;
constexpr std::uint32_t kAddressablePages = 65'536;

enum class Kind : std::uint8_t { Function, Table, Memory, Global, Tag };

constexpr Limit kTypes{"rejected_control", "Types", kMaxTypes,
                       "Run wasm-opt on the module, which merges equal types."};
constexpr Limit kTypeArity{"rejected_control", "Parameters or results of one type", kMaxTypeArity,
                           "Pass the values in a struct."};
constexpr Limit kTableEntries{"rejected_table", "Table entries", kMaxTableEntries,
                              "Link with --gc-sections, and take the address of fewer functions."};
constexpr Limit kPages{"rejected_memory", "Pages of memory at the start", kMaxPages,
                       "Static data and the stack must fit in 32 MiB: shrink the largest arrays."};

constexpr std::string_view kImportHint =
    "Build for wasm32-wasip1, and link without --allow-undefined to see what is missing. "
    "Drydock's docs/porting.md has stand-ins for threads and the like.";
constexpr std::string_view kEntryHint =
    "Build a WASI command, with a main function, rather than a library or a reactor.";

}  // namespace

SectionReader::SectionReader(std::string_view wasm) : reader_(wasm), started_(thread_cpu_time()) {
  module_.bytes = wasm;
  module_.code_bytes = wasm.size();
}

Module SectionReader::read() {
  reader_.bytes(kHeaderBytes);
  while (reader_.remaining() > 0) read_section();
  is_read_ = true;
  finish();
  return std::move(module_);
}

std::string SectionReader::place() const {
  if (is_read_) return "";
  if (function_) return std::format(" (function {}, at byte {:#x})", *function_, reader_.marked());
  const std::string at = std::format("at byte {:#x}", reader_.offset());
  if (section_name_.empty()) return std::format(" ({})", at);
  return std::format(" ({} section, {})", section_name_, at);
}

void SectionReader::read_section() {
  static constexpr auto kSections = std::to_array<Section>({
      {0, "custom", &SectionReader::read_custom},
      {1, "type", &SectionReader::read_types},
      {2, "import", &SectionReader::read_imports},
      {3, "function", &SectionReader::read_functions},
      {4, "table", &SectionReader::read_tables},
      {5, "memory", &SectionReader::read_memories},
      {6, "global", &SectionReader::read_globals},
      {7, "export", &SectionReader::read_exports},
      {8, "start", &SectionReader::read_start},
      {9, "element", &SectionReader::read_elements},
      {12, "data count", &SectionReader::read_data_count},
      {10, "code", &SectionReader::read_code},
      {11, "data", &SectionReader::read_data},
  });
  section_name_ = "";
  const std::uint8_t id = reader_.byte();
  if (id == 13) refuse_feature(Feature::Exceptions, "a tag section");
  const auto* section = std::ranges::find(kSections, id, &Section::id);
  if (section == kSections.end()) refuse_invalid(std::format("{} is not a section's id", id));
  section_name_ = section->name;
  if (id != 0) {
    const auto order = static_cast<std::size_t>(section - kSections.begin());
    if (order < next_section_) refuse_invalid("a section is repeated or out of order");
    next_section_ = order + 1;
  }
  reader_.sized([&] { (this->*section->read)(); });
}

void SectionReader::read_custom() {
  module_.code_bytes -= reader_.remaining();
  const bool has_names = reader_.name() == "name";
  const std::string_view contents = reader_.bytes(reader_.remaining());
  if (has_names) module_.name_section = contents;
}

void SectionReader::read_types() {
  const std::uint32_t count = reader_.length();
  require_within(kTypes, count);
  module_.types.resize(count);
  for (FunctionType& type : module_.types) {
    const std::uint8_t form = reader_.byte();
    if ((form >= 0x4e && form <= 0x50) || (form >= 0x5d && form <= 0x5f))
      refuse_feature(Feature::Gc, "a type that is not a function's");
    if (form != 0x60) refuse_invalid(std::format("{:#04x} does not start a type", form));
    type.params = read_type_list();
    type.results = read_type_list();
  }
}

std::vector<ValueType> SectionReader::read_type_list() {
  const std::uint64_t count = reader_.length();
  require_within(kTypeArity, count);
  module_.usage.type_arity = std::max(module_.usage.type_arity, count);
  std::vector<ValueType> types(count);
  for (ValueType& type : types) type = reader_.value_type();
  return types;
}

void SectionReader::read_imports() {
  for (std::uint32_t count = reader_.length(); count > 0; --count) {
    const std::string_view module = reader_.name();
    const std::string_view name = reader_.name();
    const std::uint8_t kind = reader_.byte();
    if (kind == 0x7e || kind == 0x7f) refuse_feature(Feature::Other, "compact imports");
    switch (Kind{kind}) {
      case Kind::Function: read_imported_function(module, name); break;
      case Kind::Memory: read_memory(); break;
      case Kind::Table:
      case Kind::Global:
      case Kind::Tag:
        refuse("rejected_import",
               std::format("The import {} from {} is neither a function nor the memory",
                           in_quotes(name), in_quotes(module)),
               "Link a static executable: no -shared, -pie or --import-table.");
      default: refuse_invalid(std::format("{} is not a kind of import", kind));
    }
  }
}

void SectionReader::read_imported_function(std::string_view module, std::string_view name) {
  add_function();
  const auto known = preview1_index(name);
  if (module != kPreview1Module || !known)
    refuse("rejected_import",
           std::format("The import {} from {} is not a function of {}", in_quotes(name),
                       in_quotes(module), kPreview1Module),
           kImportHint);
  const std::string type = text_of(module_.types[module_.functions.back().type]);
  if (type != kPreview1[*known].type)
    refuse(
        "rejected_import",
        std::format("{} is imported as {}, but its type is {}", name, type, kPreview1[*known].type),
        "Declare it as WASI preview1 does, or call it through your language's library.");
  module_.imports.push_back(name);
}

void SectionReader::add_function() {
  const std::uint32_t type = reader_.u32();
  require_index("type", type, module_.types.size());
  module_.functions.push_back({.type = type});
  declarations_.referable.push_back(false);
}

void SectionReader::read_functions() {
  const std::uint32_t count = reader_.length();
  // A body takes at least 3 bytes; without this, 4 million of them would outgrow the check.
  if (count > module_.bytes.size() / 4) refuse_invalid("there are more functions than bodies");
  module_.functions.reserve(module_.functions.size() + count);
  for (std::uint32_t i = 0; i < count; ++i) add_function();
}

SectionReader::Limits SectionReader::read_limits(bool has_maximum) {
  Limits limits{reader_.u32(), std::nullopt};
  if (has_maximum) limits.maximum = reader_.u32();
  if (limits.maximum && *limits.maximum < limits.initial)
    refuse_invalid("a maximum size is below the initial one");
  return limits;
}

void SectionReader::read_tables() {
  for (std::uint32_t count = reader_.length(); count > 0; --count) {
    if (reader_.peek() == 0x40) refuse_feature(Feature::Gc, "a table with an initial value");
    const ValueType element = reader_.reference_type();
    const std::uint8_t flags = reader_.byte();
    if (flags > 7) refuse_invalid("a table's limits are malformed");
    if (flags > 1) refuse_feature(Feature::Other, "a shared or 64-bit table");
    const std::uint32_t size = read_limits(flags == 1).initial;
    const std::size_t first_slot = module_.slots.size();
    require_within(kTableEntries, first_slot + std::uint64_t{size});
    module_.tables.push_back({element, size, static_cast<std::uint32_t>(first_slot)});
    module_.slots.resize(first_slot + size);
  }
}

void SectionReader::read_memories() {
  for (std::uint32_t count = reader_.length(); count > 0; --count) read_memory();
}

void SectionReader::read_memory() {
  const std::uint8_t flags = reader_.byte();
  if (flags > 15) refuse_invalid("a memory's limits are malformed");
  if (std::exchange(declarations_.has_memory, true))
    refuse("rejected_memory", "There is a second memory", "An engine has exactly one memory.");
  if (flags & 2)
    refuse("rejected_memory", "The memory is shared",
           "Build without threads, and link without --shared-memory.");
  if (flags & 4) refuse("rejected_memory", "The memory is 64-bit", "Build for wasm32, not wasm64.");
  if (flags & 8) refuse_feature(Feature::Other, "a custom page size");

  const Limits limits = read_limits(flags == 1);
  require_within(kPages, limits.initial);
  if (limits.maximum > kAddressablePages) refuse_invalid("a memory's maximum is over 4 GiB");
  module_.initial_pages = limits.initial;
  module_.maximum_pages = std::min(limits.maximum.value_or(kMaxPages), kMaxPages);
}

void SectionReader::read_globals() {
  for (std::uint32_t count = reader_.length(); count > 0; --count) {
    const ValueType type = reader_.value_type();
    const std::uint8_t mutability = reader_.byte();
    if (mutability > 1) refuse_invalid("a global's mutability is malformed");
    module_.globals.push_back({read_constant(reader_, type, declarations_), mutability == 1});
  }
}

void SectionReader::read_exports() {
  std::vector<std::string_view> names;
  for (std::uint32_t count = reader_.length(); count > 0; --count) {
    names.push_back(reader_.name());
    const std::uint8_t kind = reader_.byte();
    const std::uint32_t index = reader_.u32();
    switch (Kind{kind}) {
      case Kind::Function:
        reference_to(index, declarations_);
        if (names.back() == "_start") entry_ = index;
        break;
      case Kind::Table: require_index("table", index, module_.tables.size()); break;
      case Kind::Memory: require_index("memory", index, declarations_.has_memory ? 1 : 0); break;
      case Kind::Global: require_index("global", index, module_.globals.size()); break;
      default: refuse_invalid(std::format("{} is not a kind of export", kind));
    }
  }
  std::ranges::sort(names);
  if (const auto twice = std::ranges::adjacent_find(names); twice != names.end())
    refuse_invalid(std::format("{} is exported twice", in_quotes(*twice)));
}

void SectionReader::read_start() {
  const std::uint32_t function = reader_.u32();
  require_index("function", function, module_.functions.size());
  refuse("rejected_start", std::format("A start section runs function {} before _start", function),
         "Call it from _start instead (AssemblyScript: --exportStart _start).");
}

void SectionReader::read_elements() {
  declarations_.element_segments = reader_.length();
  for (std::size_t i = 0; i < declarations_.element_segments; ++i) read_element_segment();
}

void SectionReader::read_element_segment() {
  const std::uint32_t flags = reader_.u32();
  if (flags > 7) refuse_invalid("an element segment's kind is malformed");
  const bool is_active = (flags & 1) == 0;
  const bool has_expressions = (flags & 4) != 0;

  const Table* table = nullptr;
  std::uint64_t offset = 0;
  if (is_active) {
    const std::uint32_t index = flags & 2 ? reader_.u32() : 0;
    require_index("table", index, module_.tables.size());
    table = &module_.tables[index];
    offset = low_word_of(read_constant(reader_, ValueType::I32, declarations_));
  }
  ValueType type = ValueType::FuncRef;
  if ((flags & 3) != 0 && has_expressions) type = reader_.reference_type();
  if ((flags & 3) != 0 && !has_expressions && reader_.byte() != 0)
    refuse_invalid("an element segment's type is malformed");
  if (is_active && table->element != type) refuse_invalid("elements are not of their table's type");

  const std::uint32_t count = reader_.length();
  const bool fits = is_active && offset + count <= table->size;
  if (is_active && !fits) module_.segments_fit = false;
  for (std::uint32_t i = 0; i < count; ++i) {
    const std::uint32_t reference =
        low_word_of(has_expressions ? read_constant(reader_, type, declarations_)
                                    : reference_to(reader_.u32(), declarations_));
    if (!fits) continue;
    module_.slots[table->first_slot + offset + i] =
        reference == 0 ? std::nullopt : std::optional(reference - 1);
  }
}

void SectionReader::read_data_count() { declarations_.data_segments = reader_.u32(); }

void SectionReader::read_code() {
  bodies_ = reader_.length();
  if (module_.imports.size() + bodies_ != module_.functions.size())
    refuse_invalid("the numbers of functions and of bodies differ");
  BodyChecker checker(module_, declarations_, started_);
  for (function_ = module_.imports.size(); *function_ < module_.functions.size(); ++*function_) {
    Function& function = module_.functions[*function_];
    reader_.mark();
    reader_.sized([&] {
      function.offset = static_cast<std::uint32_t>(reader_.offset());
      function.size = static_cast<std::uint32_t>(reader_.remaining());
      checker.check(reader_, function);
    });
  }
  function_.reset();
}

void SectionReader::read_data() {
  module_.code_bytes -= reader_.remaining();
  for (std::uint32_t count = reader_.length(); count > 0; --count) {
    const std::uint32_t flags = reader_.u32();
    if (flags == 1) refuse_feature(Feature::PassiveData, "one");
    if (flags > 2) refuse_invalid("a data segment's kind is malformed");
    require_index("memory", flags == 2 ? reader_.u32() : 0, declarations_.has_memory ? 1 : 0);
    const std::uint32_t address =
        low_word_of(read_constant(reader_, ValueType::I32, declarations_));
    const std::string_view bytes = reader_.bytes(reader_.length());
    if (std::uint64_t{address} + bytes.size() > module_.initial_pages * kPageBytes)
      module_.segments_fit = false;
    module_.data.push_back({address, bytes});
  }
}

void SectionReader::finish() {
  if (module_.imports.size() + bodies_ != module_.functions.size())
    refuse_invalid("its functions have no code section, so it may be cut short");
  if (declarations_.data_segments.value_or(module_.data.size()) != module_.data.size())
    refuse_invalid("the data count differs from the number of data segments");
  if (!declarations_.has_memory)
    refuse("rejected_memory", "There is no memory", "Define or import exactly one memory.");
  if (!entry_) refuse("rejected_invalid", "No function is exported as _start", kEntryHint);
  const FunctionType& type = module_.types[module_.functions[*entry_].type];
  if (!type.params.empty() || !type.results.empty())
    refuse("rejected_invalid", std::format("_start has type {}, not () -> ()", text_of(type)),
           kEntryHint);
  module_.entry = *entry_;
}

}  // namespace drydock
