// Takes jobs to workers, and brings one answer back for each, whatever the broker loses or repeats.
#pragma once

#include <condition_variable>
#include <deque>
#include <map>

#include "drydock/queue/dispatch.h"
#include "drydock/referee/game.h"
#include "roster.h"
#include "wire.h"
#include "work_queue.h"

namespace drydock::queue {

struct Answer {
  // Empty when the sender has had to give up.
  std::string worker;
  // Judged again already. An error says what the worker did instead, to follow its name.
  Result<worker::JobResult> result;
};

class Courier {
 public:
  using OnAnswer = std::function<void(Answer)>;

  static Result<std::unique_ptr<Courier>> start(const DispatchOptions& options, FileSource files);
  Courier(const Courier&) = delete;
  Courier& operator=(const Courier&) = delete;
  ~Courier();

  // For any worker, or for `to` alone. It does not wait, and no job with that id may be under way.
  void send(const worker::Job& job, std::optional<std::string> to, OnAnswer on_answer,
            worker::Progress progress = {});

  const Roster& roster() const { return roster_; }

 private:
  struct Errand {
    worker::Job job;
    std::string order;
    std::optional<std::string> to;
    OnAnswer on_answer;
    worker::Progress progress;
    // As far as spectators have seen it.
    std::optional<referee::Game> game = {};
    // In the stream, and 0 until it is there.
    std::uint64_t number = 0;
    Clock::time_point check_at = {};
    bool seemed_lost = false;
    // A result that has come in part.
    std::string answerer = {};
    std::string received = {};
  };
  using Held = std::shared_ptr<Errand>;

  Courier(Broker broker, const DispatchOptions& options, FileSource files);
  Result<> open();

  // Each of these has a thread.
  void publish_all(const std::stop_token& stop);
  void collect_all(const std::stop_token& stop);
  void watch(const std::stop_token& stop);
  void say_if_wanted(const Message& question);
  void serve_file(const Message& question);
  void show_move(const Message& message);

  void collect(const Message& message);
  void chase_overdue();
  void try_again(const Held& errand, const char* why);
  void answer(const Held& errand, Answer answer);
  std::vector<Held> all_errands();
  // It needs the lock. Null unless the job is under way, and the message's worker may play it.
  Held errand_for(const std::string& id, const Message& message) const;

  Broker broker_;
  Milliseconds lease_;
  std::function<void()> on_refused_;
  FileSource files_;
  std::string sender_;
  Subjects subjects_;
  std::optional<WorkQueue> queue_;
  std::optional<Reader> results_;
  Roster roster_;
  // The hash and the bytes of the file that was asked for last.
  std::pair<std::string, std::string> served_;

  // Guards these two, and what changes in an errand.
  std::mutex mutex_;
  std::map<std::string, Held> errands_;
  std::deque<Held> unpublished_;
  std::condition_variable_any has_unpublished_;

  Cancellation stopping_ = Cancellation::on_demand();
  std::vector<Listener> listeners_;
  std::vector<std::jthread> threads_;
};

}  // namespace drydock::queue
