// Numbers with labels, in version 0.0.4 of Prometheus's text format.
#pragma once

#include <chrono>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace drydock::server {

// Its texts are literals, and `help` needs no escapes.
struct Metric {
  std::string_view name;
  // counter, gauge or histogram.
  std::string_view type;
  std::string_view help;
  // A histogram's upper bounds, in seconds and in order.
  std::span<const double> bounds = {};
};

// Any thread may use it. A series is never forgotten, so no label may hold what a user chose.
class Metrics {
 public:
  using Labels = std::initializer_list<std::pair<std::string_view, std::string_view>>;

  static constexpr std::string_view kContentType = "text/plain; version=0.0.4; charset=utf-8";

  void add(const Metric& metric, Labels labels, std::int64_t amount = 1);
  void observe(const Metric& histogram, Labels labels, std::chrono::duration<double> time);
  std::string text() const;

 private:
  struct Series {
    // A histogram's is its count.
    std::int64_t value = 0;
    double seconds = 0;
    std::vector<std::int64_t> at_most;
  };
  struct Family {
    Metric metric;
    // By their labels, as they are written.
    std::map<std::string, Series> series = {};
  };

  Series& series_of(const Metric& metric, Labels labels);

  mutable std::mutex mutex_;
  std::map<std::string_view, Family> families_;
};

}  // namespace drydock::server
