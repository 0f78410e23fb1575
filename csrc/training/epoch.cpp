#include "training/epoch.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <stdexcept>
#include <vector>

namespace lexcontrast {
namespace {

constexpr std::chrono::milliseconds kPollInterval{50};

Chunk chunk_at(const Epoch& epoch, std::size_t turn) {
  const std::size_t begin = epoch.order[turn] * epoch.chunk_size;
  if (begin >= epoch.corpus.size()) throw std::invalid_argument("a chunk is outside the corpus");
  const auto rate_at = [&](std::size_t when) {
    const double done = static_cast<double>(when) / epoch.order.size();
    return static_cast<float>(epoch.first_rate + (epoch.last_rate - epoch.first_rate) * done);
  };
  return {epoch.corpus,
          begin,
          std::min(begin + epoch.chunk_size, epoch.corpus.size()),
          rate_at(turn),
          rate_at(turn + 1),
          Random(epoch.seed).fork(turn)};
}

}  // namespace

EpochProgress Loop::run_epoch(const Epoch& epoch, std::size_t first_turn, int workers,
                              const std::function<bool(std::size_t)>& keep_going) {
  const std::lock_guard held(running_);
  workers_.resize(workers);
  std::atomic<std::size_t> next_turn = first_turn;
  std::atomic<bool> stop = false;
  const auto turns_begun = [&] { return std::min(next_turn.load(), epoch.order.size()); };
  const auto work = [&](int number) {
    // Made by its own thread, so that its memory is near that thread's core.
    if (!workers_[number]) workers_[number] = std::make_unique<Worker>(task_);
    Worker& worker = *workers_[number];
    worker.begin();
    for (std::size_t turn; !stop && (turn = next_turn++) < epoch.order.size();) {
      worker.train(chunk_at(epoch, turn));
    }
    return worker.finish();
  };

  // These futures join their threads when destroyed, whichever way the function is left.
  std::vector<std::future<Tally>> threads;
  EpochProgress progress;
  try {
    for (int i = 0; i < workers; ++i) threads.push_back(std::async(std::launch::async, work, i));
    for (std::future<Tally>& thread : threads) {
      while (thread.wait_for(kPollInterval) != std::future_status::ready) {
        if (!stop && !keep_going(turns_begun())) stop = true;
      }
      progress.tally += thread.get();
    }
  } catch (...) {
    stop = true;
    throw;
  }
  progress.turns_done = turns_begun();
  return progress;
}

}  // namespace lexcontrast
