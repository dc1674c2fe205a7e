// A worker: it takes a job when it has a free place, keeps the lease while it plays, and lets go of
// the job only once the broker has the result.

#include <spdlog/spdlog.h>
#include <unistd.h>

#include <condition_variable>
#include <format>
#include <list>
#include <map>

#include "drydock/contract/text.h"
#include "drydock/queue/work.h"
#include "drydock/system/environment.h"
#include "drydock/worker/threads.h"
#include "engine_supply.h"
#include "rejudge.h"
#include "work_queue.h"

namespace drydock::queue {
namespace {

constexpr int kRenewalsInALease = 5;
// After a restart of the broker, a sender may be back this much later than we are.
constexpr Milliseconds kTimeToReturn{1000};
constexpr int kMostRefusals = 10;
constexpr std::size_t kMostAbsentSenders = 1024;

std::string usual_name() {
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  const std::string process = std::format("-{}", getpid());
  std::string name(host.data());
  std::ranges::replace_if(name, std::not_fn(is_token_character), '-');
  return name.substr(0, kMaxTokenCharacters - process.size()) + process;
}

class WorkerLoop {
 public:
  WorkerLoop(const WorkQueue& queue, std::string name, const WorkerOptions& options,
             const Play& play)
      : queue_(queue),
        broker_(queue.broker()),
        subjects_(queue.subjects()),
        name_(std::move(name)),
        play_(play),
        shared_(queue, subjects_.jobs(), options.access.lease),
        own_(queue, subjects_.jobs_for(name_), options.access.lease),
        players_(std::min<std::size_t>(kMaxWorkerWidth,
                                       options.width != 0 ? options.width : usable_cores())) {}

  Result<> run(const std::function<void(const std::string&)>& on_ready) {
    if (auto ready = shared_.prepare().and_then([&] { return own_.prepare(); }); !ready)
      return ready;
    const Listener roll_call(broker_, Subjects::roll_call(), [&](const Message&) { announce(); });
    announce();
    if (auto heard = broker_.check_permitted(); !heard) {
      broker_.close();
      return heard;
    }
    on_ready(name_);
    {
      const std::jthread shared([&] { take_all(shared_); });
      const std::jthread own([&] { take_all(own_); });
      while (!is_stopping()) {
        std::ignore = Cancellation().wait_for({}, lease() / kRenewalsInALease);
        announce();
        renew_leases();
      }
    }
    std::unique_lock lock(mutex_);
    has_changed_.wait(lock, [&] { return held_.empty(); });
    auto was_open = broker_.check_open();
    broker_.close();
    return was_open;
  }

 private:
  struct Holding {
    Delivery delivery;
    const Reader* from;
  };

  bool is_stopping() const { return is_interrupted() || !broker_.check_open(); }
  Milliseconds lease() const { return std::min(shared_.lease(), own_.lease()); }

  void announce() const {
    broker_.tell(
        Subjects::presence(name_),
        encode(Presence{subjects_.version(), is_stopping() ? 0 : players_.size(), lease()}));
  }

  void renew_leases() {
    const std::scoped_lock lock(mutex_);
    for (const Holding& job : held_) queue_.renew(job.delivery);
    has_changed_.notify_all();
  }

  // Audits go ahead of new games. No job joins one on its last play, so that those which a killer
  // has taken down with it are not all lost with it.
  bool has_room_for(const Reader& reader) const {
    const auto rivals =
        &reader == &own_ ? std::ranges::count(held_, &own_, &Holding::from) : std::ssize(held_);
    return std::cmp_less(rivals, players_.size()) &&
           std::ranges::none_of(
               held_, [](const Holding& job) { return job.delivery.count == kMostPlays; });
  }

  // A broker that stalls for a lease delivers a job again, and the play under way answers for both.
  bool is_held(const Delivery& delivery) const {
    return std::ranges::any_of(held_, [&](const Holding& job) {
      return job.delivery.number == delivery.number && job.delivery.data == delivery.data;
    });
  }

  void take_all(Reader& reader) {
    while (true) {
      std::unique_lock lock(mutex_);
      has_changed_.wait(lock, [&] { return is_stopping() || has_room_for(reader); });
      lock.unlock();
      if (is_stopping()) return;
      auto delivery = reader.take();
      if (!delivery) continue;
      lock.lock();
      if (is_held(*delivery)) continue;
      players_.add([this, job = held_.emplace(held_.end(), std::move(*delivery), &reader)] {
        if (deal_with(job->delivery)) queue_.finish(job->delivery);
        const std::scoped_lock finishing(mutex_);
        held_.erase(job);
        has_changed_.notify_all();
      });
    }
  }

  // Returns whether the broker may forget it.
  bool deal_with(const Delivery& delivery) {
    const auto order = decode_order(delivery.data);
    if (!order) {
      spdlog::warn("A message in the queue is no job, and is dropped");
      return true;
    }
    // Its sender has ended, or has its result already. One that was only cut off publishes it
    // again.
    const auto wanted = ask(*order, subjects_.wanted(order->sender, name_), order->job.id);
    if (wanted ? *wanted != kWanted : wanted.error().code == kNobodyThere) return true;
    const worker::JobResult result = result_of(*order, delivery.count);
    spdlog::info("Game {}: {}", result.id,
                 is_given_back(result.record) ? "It is given back." : result.record.explanation);
    return report(*order, encode(result));
  }

  worker::JobResult result_of(const Order& order, std::uint64_t deliveries) {
    const worker::Job& job = order.job;
    if (is_stopping()) return void_result(job, {{}, interruption().error()});
    if (deliveries > kMostPlays)
      return void_result(
          job, {{},
                {kWorkersLost, std::format("{} workers took it, and none came back.", kMostPlays),
                 "See the workers' logs, and whether they ran out of memory."}});
    const auto ask_for_file = [&](const FileRequest& request) {
      return ask(order, subjects_.file(order.sender, name_), encode(request))
          .transform_error([](Error error) {
            error.code = kGivenBack;
            return error;
          });
    };
    const auto tell_move = [&](std::size_t ply, const referee::MoveRecord& move) {
      if (order.wants_moves)
        broker_.tell(subjects_.move(order.sender, name_), encode(LiveMove{job.id, ply, move}));
    };
    spdlog::info("Game {} starts: {} v {}", job.id, job.seats.first.name, job.seats.second.name);
    try {
      return play_(
          job,
          [&](const worker::EngineRef& ref) { return fetch_engine(job.id, ref, ask_for_file); },
          tell_move);
    } catch (const std::exception& error) {
      return void_result(job, {{}, {"system_error", error.what(), "Check the worker's machine."}});
    }
  }

  // It waits for the broker, and for a while for the sender.
  Result<std::string> ask(const Order& order, const std::string& subject, std::string_view data) {
    for (;; std::this_thread::sleep_for(kRetryPause)) {
      auto answer = broker_.ask(subject, data);
      const bool is_absent = !answer && answer.error().code == kNobodyThere;
      const bool may_return = note_absence(order.sender, is_absent) < kTimeToReturn;
      if (answer || is_stopping() || (is_absent ? !may_return : broker_.is_connected()))
        return answer;
    }
  }

  // Returns how long it has been absent.
  Clock::duration note_absence(const std::string& sender, bool is_absent) {
    const std::scoped_lock lock(mutex_);
    if (absent_since_.size() > kMostAbsentSenders) absent_since_.clear();
    if (is_absent)
      return Clock::now() - absent_since_.try_emplace(sender, Clock::now()).first->second;
    absent_since_.erase(sender);
    return {};
  }

  // It waits for a broker that is away. When one that is there keeps refusing, the lease is let go.
  bool report(const Order& order, std::string_view result) const {
    const std::string subject = subjects_.result(order.sender, name_);
    bool has_complained = false;
    int refusals = 0;
    for (std::size_t sent = 0; sent < result.size();) {
      const Chunk chunk = Chunk::of(order.job.id, result, sent, broker_.chunk_bytes());
      const auto added = queue_.add(subject, encode(chunk));
      if (added) {
        sent += chunk.bytes.size();
        continue;
      }
      if (!std::exchange(has_complained, true)) spdlog::warn("{}", added.error().message);
      refusals = broker_.is_connected() ? refusals + 1 : 0;
      if (is_stopping() || refusals == kMostRefusals) return false;
      std::this_thread::sleep_for(kRetryPause);
    }
    return true;
  }

  const WorkQueue& queue_;
  const Broker& broker_;
  const Subjects& subjects_;
  std::string name_;
  const Play& play_;
  // The jobs for any worker, and those for this one.
  Reader shared_;
  Reader own_;

  std::mutex mutex_;
  std::condition_variable has_changed_;
  std::list<Holding> held_;
  std::map<std::string, Clock::time_point> absent_since_;
  worker::Threads players_;
};

}  // namespace

Result<> run_worker(const WorkerOptions& options, const Play& play,
                    const std::function<void(const std::string&)>& on_ready) {
  const std::string name = options.name.value_or(usual_name());
  if (!is_worker_name(name))
    return failure("usage", std::format("A worker cannot be called {}", in_quotes(name)),
                   std::format("Use up to {} letters, digits, - and _, but not `{}`.",
                               kMaxTokenCharacters, kLocal));
  return Broker::connect(options.access, "drydock worker " + name)
      .and_then([&](const Broker& broker) {
        return WorkQueue::open(broker, Subjects(options.rules_version))
            .and_then([&](const WorkQueue& queue) {
              return WorkerLoop(queue, name, options, play).run(on_ready);
            });
      });
}

}  // namespace drydock::queue
