// One SQLite connection, with typed parameters and columns. Its failures are exceptions.
#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

#include "drydock/referee/terms.h"
#include "drydock/server/time.h"
#include "drydock/system/file.h"

namespace SQLite {
class Database;
class Statement;
}  // namespace SQLite

namespace drydock::server {

struct Bytes {
  std::string_view bytes;
};

// It points into its argument.
struct Parameter {
  Parameter(std::integral auto number) : value(static_cast<std::int64_t>(number)) {}
  Parameter(double number) : value(number) {}
  Parameter(Duration span) : value(span.count()) {}
  Parameter(Time time) : Parameter(time.time_since_epoch()) {}
  Parameter(referee::GameKind game) : value(name_of(game)) {}
  Parameter(Bytes bytes) : value(bytes) {}
  Parameter(const std::convertible_to<std::string_view> auto& text)
      : value(std::string_view(text)) {}
  template <typename T>
  Parameter(const std::optional<T>& maybe) {
    if (maybe) *this = Parameter(*maybe);
  }

  std::variant<std::monostate, std::int64_t, double, std::string_view, Bytes> value;
};
using Parameters = std::vector<Parameter>;

class Row {
 public:
  explicit Row(SQLite::Statement& statement) : statement_(statement) {}

  // Fills each from the next column.
  void read(auto&... fields) { ((fill(fields), ++column_), ...); }

 private:
  bool is_null() const;
  std::int64_t integer() const;
  void fill(double& number) const;
  void fill(std::string& text) const;
  void fill(referee::GameKind& game) const;
  void fill(Duration& span) const { span = Duration(integer()); }
  void fill(Time& time) const { time = Time(Duration(integer())); }
  template <std::integral T>
  void fill(T& number) const {
    number = static_cast<T>(integer());
  }
  template <typename T>
  void fill(std::optional<T>& maybe) const {
    if (!is_null()) fill(maybe.emplace());
  }

  SQLite::Statement& statement_;
  int column_ = 0;
};

class Sql {
 public:
  explicit Sql(const Path& file);
  Sql(const Sql&) = delete;
  Sql& operator=(const Sql&) = delete;
  ~Sql();

  void run_script(const std::string& statements);
  // Returns how many rows it changed.
  int run(const std::string& text, const Parameters& parameters = {});
  // `visit` may run other statements, but not this one.
  void each(const std::string& text, const Parameters& parameters,
            const std::function<void(Row)>& visit);

  template <typename... Columns>
  std::vector<std::tuple<Columns...>> all(const std::string& text,
                                          const Parameters& parameters = {}) {
    std::vector<std::tuple<Columns...>> rows;
    each(text, parameters, [&](Row row) {
      std::apply([&](auto&... fields) { row.read(fields...); }, rows.emplace_back());
    });
    return rows;
  }

  // Empty for no row, or a null.
  template <typename T>
  std::optional<T> value(const std::string& text, const Parameters& parameters = {}) {
    std::optional<T> found;
    each(text, parameters, [&](Row row) { row.read(found); });
    return found;
  }

  std::int64_t number(const std::string& text, const Parameters& parameters = {}) {
    return value<std::int64_t>(text, parameters).value_or(0);
  }

 private:
  std::unique_ptr<SQLite::Database> database_;
  std::map<std::string, SQLite::Statement> statements_;
};

}  // namespace drydock::server
