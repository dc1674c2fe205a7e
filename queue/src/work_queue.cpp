#include "work_queue.h"

#include <spdlog/spdlog.h>

#include <format>

namespace drydock::queue {
namespace {

using ConsumerInfo = Owned<jsConsumerInfo, jsConsumerInfo_Destroy>;

// What nobody has taken by then has no sender left, or is published again.
constexpr std::chrono::hours kLongestStay{24};
constexpr std::chrono::minutes kPrivateLaneLife{10};
// Past the plays, a delivery only reports the loss, and may be lost itself.
constexpr std::int64_t kMostDeliveries = kMostPlays + 2;
constexpr std::int64_t kMostReaders = 4096;
// libnats leaves out the -1 that means no limit, and the broker then allows 1,000.
constexpr std::int64_t kMostLeases = 1'000'000;
// It bounds how long a stop takes.
constexpr Milliseconds kPullTime{250};
constexpr Milliseconds kPullGrace{2000};

std::int64_t nanoseconds_in(std::chrono::nanoseconds span) { return span.count(); }

}  // namespace

Result<WorkQueue> WorkQueue::open(const Broker& broker, Subjects subjects) {
  WorkQueue queue(broker, std::move(subjects));
  if (const auto status =
          natsConnection_JetStream(std::out_ptr(queue.context_), broker.get(), nullptr))
    return broker_failure("use JetStream", status);
  return queue.prepare_stream().transform([&] { return std::move(queue); });
}

// A stream that is there is left as it is, so that an operator may give it replicas or limits.
Result<> WorkQueue::prepare_stream() const {
  Owned<jsStreamInfo, jsStreamInfo_Destroy> info;
  natsStatus status =
      js_GetStreamInfo(std::out_ptr(info), context_.get(), stream_.c_str(), nullptr, nullptr);
  if (status == NATS_NOT_FOUND) {
    const std::string all = subjects_.all_queued();
    const char* subject = all.c_str();
    jsStreamConfig config;
    jsStreamConfig_Init(&config);
    config.Name = stream_.c_str();
    config.Subjects = &subject;
    config.SubjectsLen = 1;
    config.Retention = js_WorkQueuePolicy;
    config.MaxAge = nanoseconds_in(kLongestStay);
    status = js_AddStream(nullptr, context_.get(), &config, nullptr, nullptr);
  }
  if (status == NATS_NO_RESPONDERS)
    return failure("queue_refused", "The broker has no JetStream", "Start it with -js.");
  if (status != NATS_OK) return broker_failure("make the stream " + stream_, status);
  return {};
}

Result<Milliseconds> WorkQueue::prepare(const Lane& lane, Milliseconds lease) const {
  if (const auto made = prepare_stream(); !made) return std::unexpected(made.error());
  ConsumerInfo info;
  natsStatus status = js_GetConsumerInfo(std::out_ptr(info), context_.get(), stream_.c_str(),
                                         lane.consumer.c_str(), nullptr, nullptr);
  if (status == NATS_NOT_FOUND) {
    jsConsumerConfig config;
    jsConsumerConfig_Init(&config);
    config.Durable = lane.consumer.c_str();
    config.FilterSubject = lane.filter.c_str();
    config.DeliverPolicy = js_DeliverAll;
    config.AckPolicy = js_AckExplicit;
    config.AckWait = nanoseconds_in(lease);
    config.MaxDeliver = kMostDeliveries;
    config.MaxAckPending = kMostLeases;
    config.MaxWaiting = kMostReaders;
    if (lane.is_private) config.InactiveThreshold = nanoseconds_in(kPrivateLaneLife);
    status = js_AddConsumer(std::out_ptr(info), context_.get(), stream_.c_str(), &config, nullptr,
                            nullptr);
    // Another worker may have made it in the same moment.
    if (status != NATS_OK && !lane.is_private)
      status = js_GetConsumerInfo(std::out_ptr(info), context_.get(), stream_.c_str(),
                                  lane.consumer.c_str(), nullptr, nullptr);
  }
  if (status != NATS_OK) return broker_failure("make the consumer " + lane.consumer, status);
  if (info->Config == nullptr) return lease;
  return std::clamp<Milliseconds>(
      duration_cast<Milliseconds>(std::chrono::nanoseconds(info->Config->AckWait)), kShortestLease,
      kLongestLease);
}

Result<std::uint64_t> WorkQueue::add(const std::string& subject, std::string_view data) const {
  Owned<jsPubAck, jsPubAck_Destroy> receipt;
  const auto publish = [&] {
    return js_Publish(std::out_ptr(receipt), context_.get(), subject.c_str(), data.data(),
                      static_cast<int>(data.size()), nullptr, nullptr);
  };
  natsStatus status = broker_->is_connected() ? publish() : NATS_CONNECTION_DISCONNECTED;
  if (status == NATS_NO_RESPONDERS && prepare_stream()) status = publish();
  if (status != NATS_OK) return broker_failure("publish to " + subject, status);
  return receipt->Sequence;
}

// A broker that has lost its last writes gives their numbers to other messages.
bool WorkQueue::has_lost(std::uint64_t number, std::string_view data) const {
  if (!broker_->is_connected()) return false;
  OwnedMessage message;
  jsErrCode code = JSNoMessageFoundErr;
  const natsStatus status =
      js_GetMsg(std::out_ptr(message), context_.get(), stream_.c_str(), number, nullptr, &code);
  if (status == NATS_OK) return Message::of(message.get()).data != data;
  return status == NATS_NOT_FOUND || code == JSStreamNotFoundErr;
}

bool WorkQueue::is_idle(const Lane& lane) const {
  ConsumerInfo info;
  return broker_->is_connected() &&
         js_GetConsumerInfo(std::out_ptr(info), context_.get(), stream_.c_str(),
                            lane.consumer.c_str(), nullptr, nullptr) == NATS_OK &&
         info->NumPending == 0 && info->NumAckPending == 0;
}

Result<> Reader::prepare() {
  Owned<natsInbox, natsInbox_Destroy> inbox;
  if (const auto status = natsInbox_Create(std::out_ptr(inbox)))
    return broker_failure("make an inbox", status);
  return queue_.prepare(lane_, lease_)
      .and_then([&](Milliseconds lease) {
        lease_ = lease;
        return queue_.broker().subscribe(inbox.get());
      })
      .transform([&](Subscription made) { inbox_ = std::move(made); });
}

std::optional<Delivery> Reader::take() {
  if (queue_.broker().is_connected()) {
    auto taken = (inbox_ ? Result<>() : prepare()).and_then([&] { return pull(); });
    // A failed pull is usual after a restart of the broker, and preparing again mends it.
    if (!taken && !inbox_ && !std::exchange(has_complained_, true) &&
        queue_.broker().is_connected())
      spdlog::warn("{}", taken.error().message);
    if (taken) {
      has_complained_ = false;
      return std::move(*taken);
    }
  }
  // A pull that is still open then has nobody to deliver to.
  inbox_.reset();
  std::this_thread::sleep_for(kRetryPause);
  return {};
}

// libnats 3.4's own fetch can return with its pull still open. A job would then arrive while the
// worker is busy, and wait unseen until its lease ran out. Here the broker ends each pull.
Result<std::optional<Delivery>> Reader::pull() {
  const std::string subject =
      std::format("$JS.API.CONSUMER.MSG.NEXT.{}.{}", queue_.subjects().stream(), lane_.consumer);
  const std::string request =
      std::format(R"({{"batch":1,"expires":{}}})", nanoseconds_in(kPullTime));
  natsStatus status = natsConnection_PublishRequestString(queue_.broker().get(), subject.c_str(),
                                                          natsSubscription_GetSubject(inbox_.get()),
                                                          request.c_str());
  OwnedMessage message;
  if (status == NATS_OK)
    status = natsSubscription_NextMsg(std::out_ptr(message), inbox_.get(),
                                      (kPullTime + kPullGrace).count());
  if (status != NATS_OK) return broker_failure("read " + lane_.consumer, status);

  Owned<jsMsgMetaData, jsMsgMetaData_Destroy> facts;
  if (natsMsg_GetMetaData(std::out_ptr(facts), message.get()) == NATS_OK)
    return Delivery{Message::of(message.get()), facts->NumDelivered, facts->Sequence.Stream};
  const char* code = nullptr;
  if (natsMsgHeader_Get(message.get(), "Status", &code) == NATS_OK &&
      std::string_view(code) == "408")
    return std::nullopt;
  return broker_failure("read " + lane_.consumer, NATS_PROTOCOL_ERROR);
}

}  // namespace drydock::queue
