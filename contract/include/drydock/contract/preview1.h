// The functions that an engine may import.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace drydock {

inline constexpr std::string_view kPreview1Module = "wasi_snapshot_preview1";

struct Preview1Function {
  std::string_view name;
  std::string_view type;

  constexpr std::size_t arity() const {
    return std::ranges::count(type.substr(0, type.find(')')), 'i');
  }
};

inline constexpr auto kPreview1 = std::to_array<Preview1Function>({
    {"args_get", "(i32, i32) -> (i32)"},
    {"args_sizes_get", "(i32, i32) -> (i32)"},
    {"clock_res_get", "(i32, i32) -> (i32)"},
    {"clock_time_get", "(i32, i64, i32) -> (i32)"},
    {"environ_get", "(i32, i32) -> (i32)"},
    {"environ_sizes_get", "(i32, i32) -> (i32)"},
    {"fd_advise", "(i32, i64, i64, i32) -> (i32)"},
    {"fd_allocate", "(i32, i64, i64) -> (i32)"},
    {"fd_close", "(i32) -> (i32)"},
    {"fd_datasync", "(i32) -> (i32)"},
    {"fd_fdstat_get", "(i32, i32) -> (i32)"},
    {"fd_fdstat_set_flags", "(i32, i32) -> (i32)"},
    {"fd_fdstat_set_rights", "(i32, i64, i64) -> (i32)"},
    {"fd_filestat_get", "(i32, i32) -> (i32)"},
    {"fd_filestat_set_size", "(i32, i64) -> (i32)"},
    {"fd_filestat_set_times", "(i32, i64, i64, i32) -> (i32)"},
    {"fd_pread", "(i32, i32, i32, i64, i32) -> (i32)"},
    {"fd_prestat_dir_name", "(i32, i32, i32) -> (i32)"},
    {"fd_prestat_get", "(i32, i32) -> (i32)"},
    {"fd_pwrite", "(i32, i32, i32, i64, i32) -> (i32)"},
    {"fd_read", "(i32, i32, i32, i32) -> (i32)"},
    {"fd_readdir", "(i32, i32, i32, i64, i32) -> (i32)"},
    {"fd_renumber", "(i32, i32) -> (i32)"},
    {"fd_seek", "(i32, i64, i32, i32) -> (i32)"},
    {"fd_sync", "(i32) -> (i32)"},
    {"fd_tell", "(i32, i32) -> (i32)"},
    {"fd_write", "(i32, i32, i32, i32) -> (i32)"},
    {"path_create_directory", "(i32, i32, i32) -> (i32)"},
    {"path_filestat_get", "(i32, i32, i32, i32, i32) -> (i32)"},
    {"path_filestat_set_times", "(i32, i32, i32, i32, i64, i64, i32) -> (i32)"},
    {"path_link", "(i32, i32, i32, i32, i32, i32, i32) -> (i32)"},
    {"path_open", "(i32, i32, i32, i32, i32, i64, i64, i32, i32) -> (i32)"},
    {"path_readlink", "(i32, i32, i32, i32, i32, i32) -> (i32)"},
    {"path_remove_directory", "(i32, i32, i32) -> (i32)"},
    {"path_rename", "(i32, i32, i32, i32, i32, i32) -> (i32)"},
    {"path_symlink", "(i32, i32, i32, i32, i32) -> (i32)"},
    {"path_unlink_file", "(i32, i32, i32) -> (i32)"},
    {"poll_oneoff", "(i32, i32, i32, i32) -> (i32)"},
    {"proc_exit", "(i32) -> ()"},
    {"proc_raise", "(i32) -> (i32)"},
    {"random_get", "(i32, i32) -> (i32)"},
    {"sched_yield", "() -> (i32)"},
    {"sock_accept", "(i32, i32, i32) -> (i32)"},
    {"sock_recv", "(i32, i32, i32, i32, i32, i32) -> (i32)"},
    {"sock_send", "(i32, i32, i32, i32, i32) -> (i32)"},
    {"sock_shutdown", "(i32, i32) -> (i32)"},
});

constexpr std::optional<std::size_t> preview1_index(std::string_view name) {
  for (std::size_t i = 0; i < kPreview1.size(); ++i)
    if (kPreview1[i].name == name) return i;
  return std::nullopt;
}

}  // namespace drydock
