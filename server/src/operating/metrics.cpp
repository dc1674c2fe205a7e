#include "operating/metrics.h"

#include <format>
#include <ranges>

namespace drydock::server {
namespace {

std::string with_label(std::string labels, std::string_view name, std::string_view value) {
  labels.append(labels.empty() ? "" : ",").append(name).append("=\"");
  for (const char c : value) {
    if (c == '\\' || c == '"' || c == '\n') labels += '\\';
    labels += c == '\n' ? 'n' : c;
  }
  return labels + '"';
}

}  // namespace

Metrics::Series& Metrics::series_of(const Metric& metric, Labels labels) {
  std::string written;
  for (const auto& [name, value] : labels) written = with_label(std::move(written), name, value);
  Series& series = families_.try_emplace(metric.name, metric).first->second.series[written];
  series.at_most.resize(metric.bounds.size());
  return series;
}

void Metrics::add(const Metric& metric, Labels labels, std::int64_t amount) {
  const std::scoped_lock lock(mutex_);
  series_of(metric, labels).value += amount;
}

void Metrics::observe(const Metric& histogram, Labels labels, std::chrono::duration<double> time) {
  const std::scoped_lock lock(mutex_);
  Series& series = series_of(histogram, labels);
  ++series.value;
  series.seconds += time.count();
  for (const auto& [bound, count] : std::views::zip(histogram.bounds, series.at_most))
    if (time.count() <= bound) ++count;
}

std::string Metrics::text() const {
  const std::scoped_lock lock(mutex_);
  std::string lines;
  for (const Family& family : families_ | std::views::values) {
    const Metric& metric = family.metric;
    const std::string_view name = metric.name;
    lines += std::format("# HELP {0} {1}\n# TYPE {0} {2}\n", name, metric.help, metric.type);
    const auto write = [&](std::string_view suffix, const std::string& labels, auto value) {
      lines +=
          std::format("{}{}{} {}\n", name, suffix, labels.empty() ? "" : '{' + labels + '}', value);
    };
    for (const auto& [labels, series] : family.series) {
      if (metric.bounds.empty()) {
        write("", labels, series.value);
        continue;
      }
      for (const auto& [bound, count] : std::views::zip(metric.bounds, series.at_most))
        write("_bucket", with_label(labels, "le", std::format("{}", bound)), count);
      write("_bucket", with_label(labels, "le", "+Inf"), series.value);
      write("_sum", labels, series.seconds);
      write("_count", labels, series.value);
    }
  }
  return lines;
}

}  // namespace drydock::server
