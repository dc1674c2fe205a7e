#include "courier.h"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <format>
#include <random>

#include "rejudge.h"

namespace drydock::queue {
namespace {

constexpr int kWatchesInALease = 5;

std::string new_sender_name() {
  std::random_device random;
  return std::format("{:08x}{:08x}", random(), random());
}

bool has_file(const worker::Job& job, const std::string& hash) {
  return std::ranges::any_of(referee::kSides, [&](referee::Side side) {
    const worker::EngineRef& engine = job.seats[side].engine;
    return engine.sha256 == hash ||
           std::ranges::contains(engine.files, hash, &worker::EngineRef::File::sha256);
  });
}

std::optional<referee::Game> game_after_opening(const worker::Job& job) {
  auto game = referee::Game::from_position(job.game, job.start.value_or("startpos"));
  if (!game) return {};
  for (const std::string& move : job.opening) game->play(move);
  return std::move(*game);
}

}  // namespace

Result<std::unique_ptr<Courier>> Courier::start(const DispatchOptions& options, FileSource files) {
  return Broker::connect(options.access, "drydock").and_then([&](Broker broker) {
    std::unique_ptr<Courier> courier(new Courier(std::move(broker), options, std::move(files)));
    return courier->open().transform([&] { return std::move(courier); });
  });
}

Courier::Courier(Broker broker, const DispatchOptions& options, FileSource files)
    : broker_(std::move(broker)),
      lease_(options.access.lease),
      on_refused_(options.on_refused),
      files_(std::move(files)),
      sender_(new_sender_name()) {}

Result<> Courier::open() {
  auto queue = WorkQueue::open(broker_, subjects_);
  if (!queue) return std::unexpected(queue.error());
  queue_ = std::move(*queue);
  const auto listen = [&](const std::string& subject, auto hear, auto* hearer) {
    listeners_.emplace_back(broker_, subject, std::bind_front(hear, hearer));
  };
  listen(Subjects::presence("*"), &Roster::hear, &roster_);
  listen(subjects_.wanted(sender_, "*"), &Courier::say_if_wanted, this);
  listen(subjects_.file(sender_, "*"), &Courier::serve_file, this);
  listen(subjects_.move(sender_, "*"), &Courier::show_move, this);
  broker_.tell(Subjects::roll_call(), "");
  return results_.emplace(*queue_, subjects_.results_for(sender_), lease_).prepare().transform([&] {
    for (const auto loop : {&Courier::publish_all, &Courier::collect_all, &Courier::watch})
      threads_.emplace_back(std::bind_front(loop, this));
  });
}

// Jobs that are left in the stream cost nothing: a worker asks whether each is wanted.
Courier::~Courier() {
  for (std::jthread& thread : threads_) thread.request_stop();
  stopping_.cancel();
  broker_.close();
}

void Courier::send(const worker::Job& job, std::optional<std::string> to, OnAnswer on_answer,
                   worker::Progress progress) {
  const bool wants_moves = progress != nullptr;
  const auto errand =
      std::make_shared<Errand>(job, encode(Order{sender_, job, wants_moves}), std::move(to),
                               std::move(on_answer), std::move(progress));
  if (wants_moves) errand->game = game_after_opening(job);
  const std::scoped_lock lock(mutex_);
  errands_[job.id] = errand;
  unpublished_.push_back(errand);
  has_unpublished_.notify_one();
}

void Courier::publish_all(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  bool has_complained = false;
  while (has_unpublished_.wait(lock, stop, [&] { return !unpublished_.empty(); }) &&
         !stop.stop_requested()) {
    const Held errand = unpublished_.front();
    lock.unlock();
    const Lane lane = errand->to ? subjects_.jobs_for(*errand->to) : subjects_.jobs();
    const auto number = queue_->add(lane.filter, errand->order);
    if (!number && broker_.is_connected() && !std::exchange(has_complained, true))
      spdlog::warn("{}", number.error().message);
    if (!number) std::this_thread::sleep_for(kRetryPause);
    lock.lock();
    if (!number) continue;
    has_complained = false;
    unpublished_.pop_front();
    errand->number = *number;
    errand->check_at = Clock::now() + lease_;
    errand->seemed_lost = false;
  }
}

void Courier::collect_all(const std::stop_token& stop) {
  while (!stop.stop_requested())
    if (const auto delivery = results_->take()) {
      // Were we killed now, the job would be sent again from the store or the journal.
      queue_->finish(*delivery);
      collect(*delivery);
    }
}

void Courier::collect(const Message& message) {
  const std::string worker = worker_in(message.subject);
  const auto chunk = decode_chunk(message.data, kMaxResultBytes);
  std::unique_lock lock(mutex_);
  const Held errand = chunk ? errand_for(chunk->name, message) : nullptr;
  if (!errand) return;
  // Of two workers that answer at once, the later one is heard.
  if (chunk->offset == 0) std::tie(errand->answerer, errand->received) = std::pair(worker, "");
  if (errand->answerer != worker || errand->received.size() != chunk->offset) return;
  errand->received += chunk->bytes;
  if (errand->received.size() < chunk->total) return;
  const std::string bytes = std::exchange(errand->received, {});
  lock.unlock();

  auto result = decode_claim(bytes).and_then(
      [&](Claim claim) { return rejudge(errand->job, std::move(claim)); });
  if (result && is_given_back(result->record))
    try_again(errand, "it was given back");
  else
    answer(errand, {worker, std::move(result)});
}

void Courier::watch(const std::stop_token& stop) {
  bool was_alone = false;
  while (!stop.stop_requested()) {
    const auto may_go_on = stopping_.wait_for({}, lease_ / kWatchesInALease).and_then([&](bool) {
      return broker_.check_open();
    });
    if (stop.stop_requested()) return;
    roster_.expire();
    if (!may_go_on) {
      if (on_refused_ && !broker_.check_open()) {
        spdlog::error("{}", may_go_on.error().message);
        on_refused_();
      }
      for (const Held& errand : all_errands())
        answer(errand, {"", void_result(errand->job, {{}, may_go_on.error()})});
      std::this_thread::sleep_for(kRetryPause);
      continue;
    }
    const bool is_alone = roster_.width() == 0;
    if (!std::exchange(was_alone, is_alone) && is_alone)
      spdlog::warn("There is no worker, so games wait. `drydock worker` starts one");
    chase_overdue();
  }
}

// A job that has left the stream has its result on the way, so it must seem lost twice. One that
// has had all its deliveries stays in the stream, where an idle consumer gives it away.
void Courier::chase_overdue() {
  const auto workers = roster_.widths();
  const auto now = Clock::now();
  const bool is_idle = queue_->is_idle(subjects_.jobs());
  for (const Held& errand : all_errands()) {
    if (errand->to && !workers.contains(*errand->to)) {
      try_again(errand, "it has gone");
      continue;
    }
    std::unique_lock lock(mutex_);
    const std::uint64_t number = errand->number;
    if (number == 0 || errand->check_at > now) continue;
    lock.unlock();
    const bool seems_lost =
        (errand->to ? queue_->is_idle(subjects_.jobs_for(*errand->to)) : is_idle) ||
        queue_->has_lost(number, errand->order);
    lock.lock();
    if (!seems_lost) errand->check_at = now + lease_;
    if (!std::exchange(errand->seemed_lost, seems_lost) || !seems_lost) continue;
    lock.unlock();
    try_again(errand, "it is overdue");
  }
}

// Publishing it anew, unlike a refusal to the broker, uses up none of its deliveries.
void Courier::try_again(const Held& errand, const char* why) {
  if (errand->to) {
    answer(errand, {*errand->to, failure("worker_left", why, "")});
    return;
  }
  const std::scoped_lock lock(mutex_);
  if (!errands_.contains(errand->job.id) || std::ranges::contains(unpublished_, errand)) return;
  spdlog::info("Game {} is published again: {}", errand->job.id, why);
  errand->number = 0;
  unpublished_.push_back(errand);
  has_unpublished_.notify_one();
}

void Courier::answer(const Held& errand, Answer answer) {
  std::unique_lock lock(mutex_);
  const auto found = errands_.find(errand->job.id);
  if (found == errands_.end() || found->second != errand) return;
  errands_.erase(found);
  lock.unlock();
  errand->on_answer(std::move(answer));
}

void Courier::say_if_wanted(const Message& question) {
  std::unique_lock lock(mutex_);
  const bool is_wanted = errand_for(question.data, question) != nullptr;
  lock.unlock();
  broker_.tell(question.reply, is_wanted ? kWanted : "");
}

// Modules are their authors' own, so only those of a job under way leave this machine.
void Courier::serve_file(const Message& question) {
  const auto request = decode_file_request(question.data);
  std::unique_lock lock(mutex_);
  const Held errand = request ? errand_for(request->job, question) : nullptr;
  lock.unlock();
  const bool is_allowed = errand && has_file(errand->job, request->sha256);
  if (is_allowed && served_.first != request->sha256) {
    if (auto bytes = files_(request->sha256))
      served_ = {request->sha256, std::move(*bytes)};
    else
      spdlog::error("{}", bytes.error().message);
  }
  const auto& [hash, bytes] = served_;
  const bool has_it = is_allowed && hash == request->sha256 && request->offset <= bytes.size();
  broker_.tell(
      question.reply,
      has_it ? encode(Chunk::of(hash, bytes, request->offset, broker_.chunk_bytes())) : "");
}

void Courier::show_move(const Message& message) {
  auto live = decode_live_move(message.data);
  const std::scoped_lock lock(mutex_);
  const Held errand = live ? errand_for(live->job, message) : nullptr;
  if (!errand || !errand->game || errand->game->moves().size() != live->ply) return;
  live->move.side = errand->game->to_move();
  if (!errand->game->play(live->move.move)) return;
  live->move.notation = errand->game->last_notation();
  errand->progress(live->ply, live->move);
}

std::vector<Courier::Held> Courier::all_errands() {
  const std::scoped_lock lock(mutex_);
  return errands_ | std::views::values | std::ranges::to<std::vector>();
}

Courier::Held Courier::errand_for(const std::string& id, const Message& message) const {
  const std::string worker = worker_in(message.subject);
  const auto found = errands_.find(id);
  const bool is_its = found != errands_.end() && is_worker_name(worker) &&
                      found->second->to.value_or(worker) == worker;
  return is_its ? found->second : nullptr;
}

}  // namespace drydock::queue
