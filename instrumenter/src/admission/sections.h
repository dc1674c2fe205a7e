// Reads a module's sections into a Module, holding each to the contract.
#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "admission/declarations.h"
#include "admission/reader.h"

namespace drydock {

class SectionReader {
 public:
  explicit SectionReader(std::string_view wasm);

  // Reads all that follows the file's header.
  Module read();

  // Where reading stopped, as " (function 12, at byte 0x1a2b)"; empty once the file has been read.
  std::string place() const;

 private:
  struct Section {
    std::uint8_t id;
    std::string_view name;
    void (SectionReader::*read)();
  };
  struct Limits {
    std::uint32_t initial;
    std::optional<std::uint32_t> maximum;
  };

  void read_section();
  void read_custom();
  void read_types();
  void read_imports();
  void read_functions();
  void read_tables();
  void read_memories();
  void read_globals();
  void read_exports();
  void read_start();
  void read_elements();
  void read_data_count();
  void read_code();
  void read_data();

  std::vector<ValueType> read_type_list();
  void read_imported_function(std::string_view module, std::string_view name);
  void add_function();
  Limits read_limits(bool has_maximum);
  void read_memory();
  void read_element_segment();
  void finish();

  Reader reader_;
  Module module_;
  Declarations declarations_;
  std::chrono::nanoseconds started_;
  std::optional<std::uint32_t> entry_;
  std::size_t bodies_ = 0;
  // How far into the fixed order of sections the file has come.
  std::size_t next_section_ = 0;
  std::string_view section_name_;
  std::optional<std::size_t> function_;
  bool is_read_ = false;
};

}  // namespace drydock
