// Where results and errors go: one JSON value for programs, or text for people.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "drydock/contract/error.h"

namespace drydock::cli {

using Json = nlohmann::ordered_json;

enum class Style : std::uint8_t { Bold = 1, Faint = 2, Red = 31, Green = 32, Yellow = 33 };

class Console {
 public:
  explicit Console(bool wants_json) : wants_json_(wants_json) {}

  bool wants_json() const { return wants_json_; }
  // Whether standard output is a terminal whose cursor we may move.
  bool is_live() const;
  bool has_colour() const;
  std::string styled(Style style, std::string_view text) const;

  // Text goes nowhere when JSON is wanted, and JSON nowhere when it is not.
  void text(std::string_view text) const;
  void line(std::string_view text = "") const;
  void json(const Json& value) const;

  // JSON for a failure that follows, to stand beside its `error`.
  void keep_for_error(Json value) const { beside_error_ = std::move(value); }
  void error(const Error& error) const;
  // Whether all that was printed got out.
  static Result<> flush();

 private:
  bool wants_json_;
  mutable Json beside_error_ = Json::object();
};

bool is_terminal(int descriptor);

// Engine output as whole lines that are safe for a terminal.
std::string harmless(std::string_view text);
// A string of a server's reply, as one such line. Empty when there is none.
std::string text_at(const Json& json, const std::string& pointer);

}  // namespace drydock::cli
