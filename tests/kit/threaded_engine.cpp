// The chess starter, written as an engine for a desktop would be: with every stand-in of the
// porting kit, and none of its own headers.
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/select.h>

#include <atomic>
#include <condition_variable>
#include <csetjmp>
#include <fstream>
#include <future>
#include <iostream>
#include <mutex>
#include <shared_mutex>
#include <sstream>
#include <thread>

#include "../../examples/chess.h"

namespace {

using starter::chess::Position;

std::mutex output;
std::shared_mutex board;
Position position;

void say(const std::string& line) {
  const std::scoped_lock lock(output);
  std::cout << line << '\n' << std::flush;
}

bool has_input() {
  fd_set readable;
  FD_ZERO(&readable);
  FD_SET(0, &readable);
  timeval no_time{};
  pollfd input{0, POLLIN, 0};
  int bytes = 0;
  ioctl(0, FIONREAD, &bytes);
  return select(1, &readable, nullptr, nullptr, &no_time) != 0 || poll(&input, 1, 0) != 0 ||
         bytes != 0 || std::cin.rdbuf()->in_avail() > 0;
}

std::string read_name() {
  std::ifstream file("name.txt", std::ios::binary | std::ios::ate);
  std::string name(file.tellg(), ' ');
  file.seekg(0).read(name.data(), static_cast<std::streamsize>(name.size()));
  return std::ifstream("missing.txt") || std::ofstream("log.txt") ? "wrong" : name;
}

// The main thread waits for a loader to tell it that the work is done.
void get_ready() {
  std::mutex mutex;
  std::condition_variable changed;
  bool is_loaded = false;
  std::unique_lock lock(mutex);
  std::thread loader([&] {
    const std::scoped_lock held(mutex);
    is_loaded = true;
    changed.notify_one();
  });
  changed.wait(lock, [&] { return is_loaded; });
  loader.join();
  if (!changed.wait_for(lock, std::chrono::microseconds(5), [] { return false; })) say("readyok");
}

void think(std::unique_ptr<int> depth) {
  // A helper, which searches until the main search tells it to stop.
  std::atomic<bool> stop = false;
  std::thread helper([&] {
    while (!stop) std::this_thread::yield();
  });
  const std::shared_lock lock(board);
  starter::Search<Position> search({{position.key(), false}}, starter::kNoDeadline, 0);
  const auto move = search.best_move(position, *depth);
  stop = true;
  helper.join();
  say(has_input() ? "bestmove 0000" : "bestmove " + Position::spell(*move));
}

void set_position(std::istream& words) {
  const std::unique_lock lock(board);
  position = {};
  for (std::string word; words >> word;) {
    if (word != "startpos" && word != "moves") position = *position.after(Position::parse(word));
  }
}

}  // namespace

int main() {
  std::jmp_buf on_error;
  // NOLINTNEXTLINE(modernize-avoid-setjmp-longjmp): it is what is being tested.
  if (setjmp(on_error) != 0) return 1;
  auto name = std::async(std::launch::async, read_name);
  for (std::string line; std::getline(std::cin, line);) {
    std::istringstream words(line);
    std::string command;
    words >> command;
    if (command == "uci") say("id name " + name.get() + "\nuciok");
    if (command == "isready") get_ready();
    if (command == "position") set_position(words);
    if (command == "go") std::thread(think, std::make_unique<int>(2)).detach();
  }
}
