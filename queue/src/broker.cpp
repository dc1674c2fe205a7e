#include "broker.h"

#include <spdlog/spdlog.h>
#include <sys/mman.h>

#include <algorithm>
#include <format>

#include "drydock/referee/text.h"

namespace drydock::queue {
namespace {

using Options = Owned<natsOptions, natsOptions_Destroy>;

constexpr std::size_t kMaxLoginBytes = 64 * kKiB;
constexpr std::int64_t kLeastPayload = 64 * kKiB;
constexpr std::int64_t kLargestChunk = 512 * kKiB;
constexpr std::int64_t kRoomForHeads = kKiB;
constexpr Milliseconds kPingInterval{10'000};
constexpr Milliseconds kLongWait{60'000};

// libnats puts the place in its source first.
std::string reason_for(natsStatus status) {
  natsStatus last = NATS_OK;
  const char* const text = nats_GetLastError(&last);
  std::string_view reason = text != nullptr && last == status ? text : natsStatus_GetText(status);
  if (const std::size_t end = reason.find("): ");
      reason.starts_with('(') && end != std::string_view::npos)
    reason.remove_prefix(end + 3);
  return referee::printable(reason, referee::kMaxMessageCharacters);
}

std::string last_words_of(natsConnection* connection) {
  const char* text = nullptr;
  const natsStatus status = natsConnection_GetLastError(connection, &text);
  return referee::printable(text != nullptr && *text != '\0' ? text : natsStatus_GetText(status),
                            referee::kMaxMessageCharacters);
}

void keep_connected(natsOptions* options) {
  natsOptions_SetMaxReconnect(options, -1);
  natsOptions_SetReconnectWait(options, kRetryPause.count());
  natsOptions_SetReconnectJitter(options, kRetryPause.count(), kRetryPause.count());
  natsOptions_SetPingInterval(options, kPingInterval.count());
  natsOptions_SetFailRequestsOnDisconnect(options, true);
  // The login goes only where the operator has sent it.
  natsOptions_SetIgnoreDiscoveredServers(options, true);
  natsOptions_SetDisconnectedCB(
      options,
      [](natsConnection* connection, void*) {
        if (!natsConnection_IsClosed(connection)) spdlog::warn("The broker is away");
      },
      nullptr);
  natsOptions_SetReconnectedCB(
      options, [](natsConnection*, void*) { spdlog::info("The broker is back"); }, nullptr);
  natsOptions_SetErrorHandler(
      options,
      [](natsConnection* connection, natsSubscription*, natsStatus, void*) {
        spdlog::warn("The broker reports: {}", last_words_of(connection));
      },
      nullptr);
}

// libnats reads credentials from a file at each connection, and takes no CRLF. So it gets a copy in
// memory, which lasts as long as `copy`.
Result<> set_login(natsOptions* options, const Login& login, Descriptor& copy) {
  if (login.kind == Login::Kind::Token) natsOptions_SetToken(options, login.secret.c_str());
  if (login.kind == Login::Kind::Password)
    natsOptions_SetUserInfo(options, login.user.c_str(), login.secret.c_str());
  if (login.kind != Login::Kind::Credentials) return {};
  copy = Descriptor(memfd_create("login", MFD_CLOEXEC));
  const std::string path = std::format("/proc/self/fd/{}", copy.get());
  natsOptions_SetUserCredentialsFromFiles(options, path.c_str(), nullptr);
  return write_file(path, login.secret);
}

Result<> set_tls(natsOptions* options, const Access& access, const Address& address) {
  if (!address.has_tls && (access.authority || access.certificate))
    return failure("usage", "Certificates are given, and --queue has no TLS", "Use tls://.");
  if (!address.has_tls) return {};
  natsOptions_SetSecure(options, true);
  natsOptions_SetExpectedHostname(options, address.host.c_str());
  const auto unreadable = [](const Path& file, natsStatus status) {
    return failure("bad_certificate",
                   std::format("Cannot use {}: {}", shown(file), reason_for(status)),
                   "Check the path, and that it is in PEM.");
  };
  if (access.authority)
    if (const auto status =
            natsOptions_LoadCATrustedCertificates(options, access.authority->c_str()))
      return unreadable(*access.authority, status);
  if (access.key && !read_file(*access.key, 0))
    return failure("bad_certificate", "Cannot read the file of --queue-key", "Check the path.");
  if (access.certificate)
    if (const auto status = natsOptions_LoadCertificatesChain(
            options, access.certificate->c_str(), access.key.value_or(*access.certificate).c_str()))
      return unreadable(*access.certificate, status);
  return {};
}

std::unexpected<Error> not_connected(const Address& address, natsStatus status) {
  const std::string message =
      std::format("Cannot connect to {}: {}", address.url(), reason_for(status));
  if (status == NATS_CONNECTION_AUTH_FAILED)
    return failure("queue_refused", message, "Check the file of --queue-login.");
  if (status == NATS_NO_SERVER || status == NATS_TIMEOUT || status == NATS_SYS_ERROR)
    return failure("queue_unreachable", message, "Start `nats-server -js`, or check the address.");
  return failure("queue_refused", message,
                 "Check that both sides use TLS or neither does, the files given, and whether the "
                 "broker wants --queue-cert.");
}

}  // namespace

std::unexpected<Error> broker_failure(std::string_view action, natsStatus status) {
  return failure(status == NATS_NO_RESPONDERS ? kNobodyThere : "queue_failed",
                 std::format("Cannot {}: {}", action, reason_for(status)), "See the broker's log.");
}

Message Message::of(const natsMsg* message) {
  const char* const reply = natsMsg_GetReply(message);
  const auto size = static_cast<std::size_t>(natsMsg_GetDataLength(message));
  return {natsMsg_GetSubject(message), reply != nullptr ? reply : "",
          size > 0 ? std::string(natsMsg_GetData(message), size) : ""};
}

Result<Broker> Broker::connect(const Access& access, const std::string& name) {
  const auto address = Address::parse(access.url);
  if (!address) return std::unexpected(address.error());
  Options options;
  if (const auto status = natsOptions_Create(std::out_ptr(options)))
    return broker_failure("start libnats", status);
  natsOptions_SetURL(options.get(), address->url().c_str());
  natsOptions_SetName(options.get(), name.c_str());
  natsOptions_SetTimeout(options.get(), kAnswerTime.count());
  // Otherwise each message waits a millisecond for company.
  natsOptions_SetSendAsap(options.get(), true);
  keep_connected(options.get());
  Broker broker;
  const auto set = set_tls(options.get(), access, *address).and_then([&] {
    if (!access.login) return Result<>();
    // The path may be the login itself, put there by mistake.
    return read_file(*access.login, kMaxLoginBytes)
        .transform_error([](const Error&) {
          return Error{"bad_login", "Cannot read the file of --queue-login", "Check the path."};
        })
        .and_then([&](const std::string& text) { return Login::parse(text, *address); })
        .and_then(
            [&](const Login& login) { return set_login(options.get(), login, broker.login_); });
  });
  if (!set) return std::unexpected(set.error());

  if (const auto status = natsConnection_Connect(std::out_ptr(broker.connection_), options.get()))
    return not_connected(*address, status);
  if (natsConnection_GetMaxPayload(broker.get()) < kLeastPayload)
    return failure("queue_refused", "The broker's max_payload is under 64 KiB", "Raise it.");
  return broker;
}

// libnats would keep it until the broker is back, when it is stale.
void Broker::tell(const std::string& subject, std::string_view data) const {
  if (!subject.empty() && is_connected())
    natsConnection_Publish(get(), subject.c_str(), data.data(), static_cast<int>(data.size()));
}

Result<std::string> Broker::ask(const std::string& subject, std::string_view data) const {
  OwnedMessage answer;
  const natsStatus status =
      is_connected()
          ? natsConnection_Request(std::out_ptr(answer), get(), subject.c_str(), data.data(),
                                   static_cast<int>(data.size()), kAnswerTime.count())
          : NATS_CONNECTION_DISCONNECTED;
  if (status != NATS_OK) return broker_failure("ask on " + subject, status);
  return Message::of(answer.get()).data;
}

Result<Subscription> Broker::subscribe(const std::string& subject) const {
  Subscription made;
  if (const auto status = natsConnection_SubscribeSync(std::out_ptr(made), get(), subject.c_str()))
    return broker_failure("listen to " + subject, status);
  return made;
}

std::size_t Broker::chunk_bytes() const {
  return std::clamp(natsConnection_GetMaxPayload(get()), kLeastPayload, kLargestChunk) -
         kRoomForHeads;
}

bool Broker::is_connected() const {
  return natsConnection_Status(get()) == NATS_CONN_STATUS_CONNECTED;
}

Result<> Broker::check_open() const {
  if (!natsConnection_IsClosed(get())) return {};
  return failure("queue_refused", "The broker has ended the connection: " + last_words_of(get()),
                 "Check the login, and start again.");
}

Result<> Broker::check_permitted() const {
  natsConnection_FlushTimeout(get(), kAnswerTime.count());
  const char* ignored = nullptr;
  if (natsConnection_GetLastError(get(), &ignored) != NATS_NOT_PERMITTED) return {};
  return failure("queue_refused", "The broker reports: " + last_words_of(get()),
                 "Give --name the name that the login is for, or allow it that subject.");
}

void Broker::close() const { natsConnection_Close(get()); }

Listener::Listener(const Broker& broker, const std::string& subject,
                   std::function<void(const Message&)> hear)
    : thread_([subscription = broker.subscribe(subject).value_or(nullptr), hear = std::move(hear)] {
        while (natsSubscription_IsValid(subscription.get())) {
          OwnedMessage message;
          if (natsSubscription_NextMsg(std::out_ptr(message), subscription.get(),
                                       kLongWait.count()) == NATS_OK)
            hear(Message::of(message.get()));
        }
      }) {}

}  // namespace drydock::queue
