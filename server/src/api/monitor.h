// What operators' tools ask and are told: health, readiness, metrics and the log of requests.
#pragma once

#include <atomic>

#include "api/http.h"
#include "operating/readings.h"

namespace drydock::server {

class Monitor {
 public:
  Monitor(const Arena& arena, Metrics& metrics, Readings& readings)
      : arena_(arena), metrics_(metrics), readings_(readings) {}

  // For anyone. Empty unless the request is for health or readiness.
  std::optional<Reply> answer_probe(const Request& request) const;
  // For the monitor's own address, which has the metrics too.
  Reply answer(const Request& request) const;

  void note_request(std::string_view method, std::string_view path, int status,
                    Clock::duration time) const;
  void note_stop() { is_stopping_ = true; }

 private:
  Reply readiness() const;

  const Arena& arena_;
  Metrics& metrics_;
  Readings& readings_;
  std::atomic<bool> is_stopping_ = false;
};

}  // namespace drydock::server
