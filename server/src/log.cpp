#include "log.h"

#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include <format>
#include <nlohmann/json.hpp>

#include "drydock/contract/text.h"
#include "drydock/referee/text.h"
#include "drydock/server/server.h"
#include "drydock/system/environment.h"

namespace drydock::server {
namespace {

constexpr std::size_t kLongestMessage = 4000;

// A line is formatted on the thread that logs it.
thread_local const Json* fields_being_logged = nullptr;

// Either form gives a message one line, whatever users have put in it.
class LineFormatter final : public spdlog::formatter {
 public:
  explicit LineFormatter(bool is_json) : is_json_(is_json) {}

  void format(const spdlog::details::log_msg& entry, spdlog::memory_buf_t& out) override {
    const auto name = spdlog::level::to_string_view(entry.level);
    const std::string_view level(name.data(), name.size());
    const std::string time = iso_text(std::chrono::floor<Duration>(entry.time));
    const std::string message =
        referee::printable({entry.payload.data(), entry.payload.size()}, kLongestMessage);
    std::string line;
    if (is_json_) {
      Json json{{"time", time}, {"level", level}, {"message", message}};
      if (fields_being_logged != nullptr) json.update(*fields_being_logged);
      line = json.dump(-1, ' ', true, Json::error_handler_t::replace) + '\n';
    } else {
      line = std::format("{} {} {}\n", time, level, message);
    }
    out.append(line);
  }

  std::unique_ptr<formatter> clone() const override {
    return std::make_unique<LineFormatter>(is_json_);
  }

 private:
  bool is_json_;
};

}  // namespace

void log_to_standard_error() {
  const std::string form = from_environment("DRYDOCK_LOG").value_or("plain");
  spdlog::set_default_logger(
      std::make_shared<spdlog::logger>("", std::make_shared<spdlog::sinks::stderr_sink_mt>()));
  spdlog::set_formatter(std::make_unique<LineFormatter>(form == "json"));
  if (form != "json" && form != "plain")
    spdlog::warn("DRYDOCK_LOG is {}, and should be plain or json", in_quotes(form));
}

void log_event(spdlog::level::level_enum level, std::string_view message, const Json& fields) {
  fields_being_logged = &fields;
  spdlog::log(level, "{}", message);
  fields_being_logged = nullptr;
}

}  // namespace drydock::server
