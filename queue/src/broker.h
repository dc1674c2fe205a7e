// A connection to a NATS server, which libnats makes again whenever it breaks.
#pragma once

#include <nats.h>

#include <functional>
#include <memory>
#include <string>
#include <thread>

#include "drydock/contract/time.h"
#include "drydock/queue/access.h"

namespace drydock::queue {

template <auto Destroy>
struct Destroyer {
  void operator()(auto* owned) const { Destroy(owned); }
};
template <typename T, void (*Destroy)(T*)>
using Owned = std::unique_ptr<T, Destroyer<Destroy>>;
using OwnedMessage = Owned<natsMsg, natsMsg_Destroy>;
using Subscription = Owned<natsSubscription, natsSubscription_Destroy>;

// Nobody listens to the subject of a question.
inline constexpr const char* kNobodyThere = "nobody_there";
// How long the broker, or a sender, may take to answer.
inline constexpr Milliseconds kAnswerTime{5000};
// Between tries, while the broker is away.
inline constexpr Milliseconds kRetryPause{100};

// What libnats says of a call that has just failed on this thread.
std::unexpected<Error> broker_failure(std::string_view action, natsStatus status);

struct Message {
  std::string subject;
  std::string reply;
  std::string data;

  static Message of(const natsMsg* message);
};

// Any thread may use it.
class Broker {
 public:
  // `name` is for the broker's own monitoring.
  static Result<Broker> connect(const Access& access, const std::string& name);

  // It may be lost.
  void tell(const std::string& subject, std::string_view data) const;
  Result<std::string> ask(const std::string& subject, std::string_view data) const;
  Result<Subscription> subscribe(const std::string& subject) const;

  // The most of a file or a result that fits in a message.
  std::size_t chunk_bytes() const;
  bool is_connected() const;
  // An error once libnats has given up, as it does when a login stops working.
  Result<> check_open() const;
  // An error if the login has been denied a subject.
  Result<> check_permitted() const;
  // Sends what is waiting, and ends every wait.
  void close() const;

  natsConnection* get() const { return connection_.get(); }

 private:
  Descriptor login_;
  Owned<natsConnection, natsConnection_Destroy> connection_;
};

// Hands a subject's messages to `hear`, on a thread of its own, until the broker is closed.
class Listener {
 public:
  Listener(const Broker& broker, const std::string& subject,
           std::function<void(const Message&)> hear);

 private:
  std::jthread thread_;
};

}  // namespace drydock::queue
