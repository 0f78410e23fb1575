#include "training/worker.h"

#include <algorithm>

#include "training/cbow.h"
#include "training/skipgram.h"

namespace lexcontrast {
namespace {

std::unique_ptr<Tiles> tiles_for(const Task& task, Workspace& space) {
  if (task.algorithm == Algorithm::kCbow) return std::make_unique<CbowTiles>(task, space);
  return std::make_unique<SkipGramTiles>(task, space);
}

}  // namespace

Worker::Worker(const Task& task)
    : task_(task),
      space_{WordRows(task.kernel, task.word_vectors, task.bags),
             HotRows(task.kernel, task.context_vectors), Random(), Tally()},
      tokens_(task.keep_probability, task.window),
      tiles_(tiles_for(task, space_)) {}

void Worker::begin() {
  space_.tally = {};
  space_.words.refresh();
  space_.contexts.refresh();
}

void Worker::train(const Chunk& chunk) {
  Random& random = space_.random = chunk.random;
  space_.tally.tokens += tokens_.draw(chunk.corpus, chunk.begin, chunk.end, random);
  const int size = tokens_.size(), window = task_.window;
  space_.tally.kept_tokens += size;
  tiles_->begin_chunk();

  const float rate_slope = (chunk.last_rate - chunk.first_rate) / std::max(size, 1);
  for (int first = 0; first < size;) {
    const int end = std::min(first + kBatchTokens, size);
    for (; first < end; first += kTileWords) {
      const int reach = task_.shrink_windows ? 1 + random.below(window) : window;
      const Run run{tokens_.data() + first, std::min(kTileWords, end - first), reach};
      const float rate = chunk.first_rate + rate_slope * first;
      tiles_->train(run, rate);
      if (task_.contrast && task_.contrast->takes_tile(random)) step_contrast(run, rate);
    }
    space_.words.end_batch();
    // Composed words must not outlast a chunk, or a run that stops there would not repeat itself.
    if (++batches_ == task_.round_batches || (task_.bags && end == size)) end_round();
  }
}

const Tally& Worker::finish() {
  end_round();
  return space_.tally;
}

void Worker::end_round() {
  space_.words.end_round();
  space_.contexts.merge();
  batches_ = 0;
}

void Worker::step_contrast(const Run& run, float rate) {
  for (const Token& token : std::span(run.tokens, run.count)) {
    if (!task_.contrast->is_due(token.id, space_.random)) continue;
    space_.tally.contrast_loss +=
        summable(task_.contrast->step(space_.words, token.id, rate, space_.random));
    ++space_.tally.contrast_steps;
  }
}

}  // namespace lexcontrast
