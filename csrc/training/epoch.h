// Runs the chunks of one epoch on many threads.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "training/worker.h"

namespace lexcontrast {

// A chunk's random stream and learning rate follow from its turn alone. So one worker repeats
// itself bit for bit, and a run can stop after any turn and go on as if unbroken.
struct Epoch {
  std::span<const WordId> corpus;
  std::size_t chunk_size;
  std::span<const std::uint32_t> order;  // the chunk to train at each turn
  double first_rate, last_rate;
  std::uint64_t seed;
};

struct EpochProgress {
  std::size_t turns_done = 0;
  Tally tally;
};

// A task and its workers. They last from epoch to epoch, of which a small corpus has hundreds.
class Loop {
 public:
  explicit Loop(Task task) : task_(std::move(task)) {}

  // Trains the turns from `first_turn` on. The calling thread runs `keep_going` with the number of
  // turns begun, many times a second; once that returns false, only those are finished.
  EpochProgress run_epoch(const Epoch& epoch, std::size_t first_turn, int workers,
                          const std::function<bool(std::size_t)>& keep_going);

 private:
  const Task task_;
  std::vector<std::unique_ptr<Worker>> workers_;
  std::mutex running_;
};

}  // namespace lexcontrast
