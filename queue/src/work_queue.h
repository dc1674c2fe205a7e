// The JetStream stream that holds jobs and results until someone has dealt with them.
#pragma once

#include <atomic>

#include "broker.h"
#include "subjects.h"

namespace drydock::queue {

// A job is played on so many deliveries. Whoever gets it after that reports it lost.
inline constexpr std::uint64_t kMostPlays = 3;

// A message that is ours for as long as the lease is renewed.
struct Delivery : Message {
  // 1 the first time.
  std::uint64_t count = 1;
  // In the stream.
  std::uint64_t number = 0;
};

// Any thread may use it. What the broker has lost of the stream is made again.
class WorkQueue {
 public:
  static Result<WorkQueue> open(const Broker& broker, Subjects subjects);

  // Returns its number in the stream, once the broker has it.
  Result<std::uint64_t> add(const std::string& subject, std::string_view data) const;
  void renew(const Delivery& delivery) const { broker_->tell(delivery.reply, "+WPI"); }
  void finish(const Delivery& delivery) const { broker_->tell(delivery.reply, "+ACK"); }

  // Both are false when the broker does not answer.
  bool has_lost(std::uint64_t number, std::string_view data) const;
  bool is_idle(const Lane& lane) const;

  // Makes the consumer if there is none. Returns its lease, which its maker has chosen.
  Result<Milliseconds> prepare(const Lane& lane, Milliseconds lease) const;

  const Broker& broker() const { return *broker_; }
  const Subjects& subjects() const { return subjects_; }

 private:
  WorkQueue(const Broker& broker, Subjects subjects)
      : broker_(&broker), subjects_(std::move(subjects)), stream_(subjects_.stream()) {}

  Result<> prepare_stream() const;

  const Broker* broker_;
  Subjects subjects_;
  std::string stream_;
  Owned<jsCtx, jsCtx_Destroy> context_;
};

// Takes a lane's messages one at a time, for one thread.
class Reader {
 public:
  Reader(const WorkQueue& queue, Lane lane, Milliseconds lease)
      : queue_(queue), lane_(std::move(lane)), lease_(lease) {}

  Result<> prepare();
  // Waits for a fraction of a second.
  std::optional<Delivery> take();
  // Any thread may ask.
  Milliseconds lease() const { return lease_; }

 private:
  Result<std::optional<Delivery>> pull();

  const WorkQueue& queue_;
  Lane lane_;
  std::atomic<Milliseconds> lease_;
  Subscription inbox_;
  bool has_complained_ = false;
};

}  // namespace drydock::queue
