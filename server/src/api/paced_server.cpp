#include "api/paced_server.h"

namespace drydock::server {
namespace {

// 32 kbit/s.
constexpr std::chrono::microseconds kTimeForAByte{250};
constexpr std::chrono::seconds kLongestSilence{CPPHTTPLIB_SERVER_READ_TIMEOUT_SECOND};

// Only the time spent waiting for the client is charged to it, and not the time of a handler.
class PacedStream final : public httplib::Stream {
 public:
  PacedStream(httplib::Stream& inner, Clock::duration patience)
      : inner_(inner), patience_(patience), left_(patience) {}

  void end_head() {
    left_ = patience_;
    is_past_head_ = true;
  }
  bool is_too_slow() const { return left_ <= Clock::duration(); }

  ssize_t read(char* bytes, std::size_t size) override {
    // A head is read from the buffer a byte at a time, which needs no clock.
    if (inner_.is_readable()) return credit(inner_.read(bytes, size));
    return timed([&] {
      const auto wait = std::chrono::ceil<std::chrono::microseconds>(
          std::min<Clock::duration>(left_, kLongestSilence));
      inner_.set_read_timeout(wait.count() / std::micro::den, wait.count() % std::micro::den);
      return inner_.read(bytes, size);
    });
  }
  ssize_t write(const char* bytes, std::size_t size) override {
    return timed([&] { return inner_.write(bytes, size); });
  }

  bool is_readable() const override { return inner_.is_readable(); }
  bool wait_readable() const override { return inner_.wait_readable(); }
  bool wait_writable() const override { return inner_.wait_writable(); }
  bool is_peer_alive() const override { return inner_.is_peer_alive(); }
  void get_remote_ip_and_port(std::string& ip, int& port) const override {
    inner_.get_remote_ip_and_port(ip, port);
  }
  void get_local_ip_and_port(std::string& ip, int& port) const override {
    inner_.get_local_ip_and_port(ip, port);
  }
  int socket() const override { return inner_.socket(); }
  time_t duration() const override { return inner_.duration(); }

 private:
  ssize_t credit(ssize_t count) {
    if (is_past_head_ && count > 0) left_ += count * kTimeForAByte;
    return count;
  }

  ssize_t timed(const auto& transfer) {
    if (is_too_slow()) return -1;
    const Clock::time_point start = Clock::now();
    const ssize_t count = transfer();
    left_ -= Clock::now() - start;
    return credit(count);
  }

  httplib::Stream& inner_;
  Clock::duration patience_;
  Clock::duration left_;
  bool is_past_head_ = false;
};

}  // namespace

bool PacedServer::drain(Clock::duration time) {
  if (!is_draining_.exchange(true)) stop();
  std::unique_lock lock(mutex_);
  return has_closed_.wait_for(lock, time, [this] { return sockets_.empty(); });
}

void PacedServer::hang_up() {
  const std::scoped_lock lock(mutex_);
  has_hung_up_ = true;
  for (const int socket : sockets_) shutdown(socket, SHUT_RDWR);
}

bool PacedServer::process_and_close_socket(int socket) {
  const Descriptor owned(socket);
  std::unique_lock lock(mutex_);
  if (has_hung_up_) return false;
  sockets_.insert(socket);
  lock.unlock();
  converse(socket);
  shutdown(socket, SHUT_RDWR);
  lock.lock();
  sockets_.erase(socket);
  has_closed_.notify_all();
  return true;
}

void PacedServer::converse(int socket) {
  std::string address;
  int port = 0;
  httplib::detail::get_remote_ip_and_port(socket, address, port);
  httplib::detail::process_server_socket(
      svr_sock_, socket, keep_alive_max_count_, keep_alive_timeout_sec_, read_timeout_sec_,
      read_timeout_usec_, write_timeout_sec_, write_timeout_usec_,
      [&](httplib::Stream& stream, bool is_last, bool& is_closed) {
        PacedStream paced(stream, patience_);
        const bool is_sound =
            process_request(paced, address, port, "", 0, is_last || is_draining_, is_closed,
                            [&](httplib::Request&) { paced.end_head(); });
        return is_sound && !paced.is_too_slow() && !is_draining_;
      });
}

}  // namespace drydock::server
