// The lexical contrast gradient, for the training loop and for vectors trained elsewhere.
#pragma once

#include <cstdint>
#include <vector>

#include "training/hogwild.h"
#include "training/kernel.h"
#include "training/sampling.h"
#include "training/word_rows.h"

namespace lexcontrast {

// One relation: word w's partners are words[starts[w] : starts[w + 1]].
struct Partners {
  std::vector<std::uint32_t> starts;
  std::vector<WordId> words;
  std::vector<float> weights;  // how hard each link pulls
  std::vector<float> targets;  // the cosine at which it stops
};

struct ContrastSettings {
  int dimensions;  // the leading ones, on which cosines are taken
  float strength;  // the step, as a multiple of the learning rate
  // Above zero, the loss is mLCM's equation 4 with this margin. At zero, each link has its target.
  float margin;
};

class Contrast {
 public:
  // `chances` gives, for each word, the share of its occurrences that take a step.
  Contrast(const Kernel& kernel, HogwildTable vectors, Partners synonyms, Partners antonyms,
           std::vector<float> chances, ContrastSettings settings);

  // Where steps are rare, most tiles are passed over with one draw, and the rest make up for it.
  bool takes_tile(Random& random) const {
    return tile_chance_ >= 1 || random.unit() < tile_chance_;
  }
  // For a word of a tile that was taken.
  bool is_due(WordId word, Random& random) const {
    return chances_[word] > 0 && random.unit() * tile_chance_ < chances_[word];
  }
  // Moves a word and a sample of its partners one step down their loss, which it returns.
  // `rows` is the caller's view of vectors().
  float step(WordRows& rows, WordId word, float rate, Random& random) const;
  const Kernel& kernel() const { return kernel_; }
  const HogwildTable& vectors() const { return vectors_; }

 private:
  const Kernel& kernel_;
  HogwildTable vectors_;
  Partners synonyms_, antonyms_;
  std::vector<float> chances_;
  ContrastSettings settings_;
  float tile_chance_;
};

}  // namespace lexcontrast
