// The library's server, with limits on how long a client can keep it waiting. The library itself
// limits only the pause between two packets.
#pragma once

#include <httplib.h>

#include <condition_variable>
#include <mutex>
#include <set>

#include "drydock/system/cancellation.h"

namespace drydock::server {

class PacedServer final : public httplib::Server {
 public:
  // A request's head has `patience` to arrive. Its body and its reply then have as much again, and
  // a second for each few kilobytes of theirs.
  explicit PacedServer(std::chrono::seconds patience) : patience_(patience) {}

  // Takes no more connections, and ends each open one after its reply. Returns whether all have
  // ended within `time`.
  bool drain(Clock::duration time);
  // Ends those that are left.
  void hang_up();

 private:
  bool process_and_close_socket(int socket) override;
  void converse(int socket);

  std::chrono::seconds patience_;
  std::atomic<bool> is_draining_ = false;
  std::mutex mutex_;
  std::condition_variable has_closed_;
  std::set<int> sockets_;
  bool has_hung_up_ = false;
};

}  // namespace drydock::server
