// What most files include, and the templates that most of them instantiate. Files still name the
// headers that they use, and compile without this one.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <charconv>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <expected>
#include <filesystem>
#include <format>
#include <functional>
#include <future>
#include <map>
#include <memory>
#include <mutex>
#include <nlohmann/json.hpp>
#include <optional>
#include <print>
#include <random>
#include <ranges>
#include <set>
#include <span>
#include <string>
#include <thread>
#include <unordered_map>
#include <variant>
#include <vector>

// Every call of std::format leads here, and so to the formatters of all the basic types, which
// format.cpp compiles once. The name is private to the library: other releases go without.
#if _GLIBCXX_RELEASE == 16
#define DRYDOCK_FORMAT_ENGINE                                              \
  std::__format::_Sink_iter<char> std::__format::__do_vformat_to<char, 1>( \
      std::__format::_Sink_iter<char>, std::string_view, std::format_context&)
extern template DRYDOCK_FORMAT_ENGINE;
#endif

// Never called: the templates that it needs are then part of the precompiled header.
namespace drydock::precompiled {

template <typename Json>
std::string use_json(std::string_view text) {
  Json json = Json::parse(text);
  json["key"] = {{"text", std::string(text)}, {"number", 1}};
  return json.dump();
}

inline std::string use_templates(std::string_view text) {
  return std::format("{} {}", use_json<nlohmann::json>(text),
                     use_json<nlohmann::ordered_json>(text));
}

}  // namespace drydock::precompiled
