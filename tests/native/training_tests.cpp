#include <numeric>

#include "checks.h"
#include "shared/instruction_sets.h"
#include "training/epoch.h"

namespace lexcontrast {

namespace kernels {
extern const Kernel wide;
}

namespace {

struct OwnedTable {
  std::vector<float> values;
  HogwildTable table;

  OwnedTable(std::size_t rows, int dimensions, std::uint64_t seed) {
    const std::size_t stride = (dimensions + kLineFloats - 1) / kLineFloats * kLineFloats;
    values.resize(rows * stride);
    Random random(seed);
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (static_cast<int>(i % stride) < dimensions) values[i] = random.unit() - 0.5f;
    }
    table = {values.data(), rows, stride};
  }
};

void test_tile(const Kernel& kernel, int dimensions) {
  constexpr int kColumns = 11;
  OwnedTable words(kTileWords, dimensions, 1), contexts(kColumns + kFoldedColumns, dimensions, 2);
  std::vector<double> new_words(words.values.begin(), words.values.end());
  std::vector<double> new_contexts(contexts.values.begin(), contexts.values.end());
  float signs[kColumns + 1][kColumnSlots] = {}, *columns[kColumns];
  Tile tile{{}, columns, {}, signs, kColumns, kMostPanelRows, columns, 3};
  for (int c = 0; c < kColumns; ++c) {
    columns[c] = contexts.table.row(c);
    if (c < kFoldedColumns) tile.tails[c] = contexts.table.row(kColumns + c);
    for (int w = 0; w < kTileWords; ++w) {
      const int context = c < kFoldedColumns && w > c ? kColumns + c : c;
      const float *x = tile.words[w] = words.table.row(w), *y = contexts.table.row(context);
      const double sign = signs[c][w] = (c * 7 + w * w) % 3 - 1;
      const double score = std::inner_product(x, x + dimensions, y, 0.0);
      const double step = 0.5 * sign / (1 + std::exp(sign * score));
      for (int d = 0; d < dimensions; ++d) {
        new_words[w * words.table.stride + d] += step * y[d];
        new_contexts[context * words.table.stride + d] += step * x[d];
      }
    }
  }
  kernel.train_tile(tile, dimensions, 0.5f, nullptr);
  expect(largest_gap(words.values, new_words) < 2e-5, kernel.name, "word update");
  expect(largest_gap(contexts.values, new_contexts) < 2e-5, kernel.name, "context update");
}

void test_compare_and_mix(const Kernel& kernel, int dimensions) {
  OwnedTable rows(2, dimensions, 3);
  float *w = rows.table.row(0), *x = rows.table.row(1), dot, square;
  const float own = kernel.compare(w, &x, 1, dimensions, &dot, &square);
  const auto product = [&](float* a, float* b) {
    return std::inner_product(a, a + dimensions, b, 0.);
  };
  expect(largest_gap({own, dot, square}, {product(w, w), product(w, x), product(x, x)}) < 1e-4,
         kernel.name, "dot products");
  std::vector<double> expected(rows.values.size());
  for (int d = 0; d < dimensions; ++d) {
    expected[d] = 1.5 * w[d] + 2 * x[d];
    expected[rows.table.stride + d] = 3 * w[d] + 5 * x[d];
  }
  const Mix mix{2, 3, 4};
  kernel.mix(w, 0.5f, &x, &mix, 1, dimensions);
  expect(largest_gap(rows.values, expected) < 1e-5, kernel.name, "mix");
}

void test_epoch(const Kernel& kernel, int window, int negative, std::size_t chunk_size,
                int workers) {
  constexpr WordId kWords = 20;
  Random random(window);
  std::vector<WordId> corpus(700);
  for (WordId& id : corpus) id = random.below(9) ? random.below(kWords) : kLineEnd;
  OwnedTable words(kWords, 21, 1), contexts(kWords, 21, 2);
  Links ring{std::vector<std::uint32_t>(kWords + 1), {}, {}, {}};
  for (WordId link = 0; link < 7 * kWords; ++link) {
    ring.starts[link / 7 + 1] = link + 1;
    ring.words.push_back((link / 7 + link % 7 + 1) % kWords);
  }
  ring.weights = ring.targets = std::vector<float>(ring.words.size(), 0.5f);
  const std::vector<float> always(kWords, 1);
  const Contrast contrast(kernel, words.table, ring, ring, always, {21, 1, window % 2 * 0.4f});
  const SkipGram model{&kernel,        words.table,
                       contexts.table, 21,
                       window,         negative,
                       always,         AliasSampler(std::vector<double>(kWords, 1)),
                       &contrast,      5};
  std::vector<std::uint32_t> order((corpus.size() + chunk_size - 1) / chunk_size);
  std::iota(order.rbegin(), order.rend(), 0);
  const Tally tally =
      run_epoch(model, {corpus, chunk_size, order, 0.02, 0.01, 1}, 0, workers, [](std::size_t) {
        return true;
      }).tally;
  const std::size_t tokens = corpus.size() - std::count(corpus.begin(), corpus.end(), kLineEnd);
  expect(tally.kept_tokens == tokens && tally.contrast_steps == tokens, kernel.name, "every token");
  expect(tally.noise_pairs == tally.pairs * negative, kernel.name, "noise for every pair");
  expect(std::isfinite(std::reduce(words.values.begin(), words.values.end())), kernel.name,
         "finite");
}

void test_alias_sampler() {
  const std::vector<double> weights{5, 0, 1, 3, 1};
  const AliasSampler sampler(weights);
  std::vector<float> shares(weights.size());
  Random random(1);
  for (int i = 0; i < 200'000; ++i) ++shares[sampler.draw(random)];
  for (float& share : shares) share /= 20'000;
  expect(shares[1] == 0 && largest_gap(shares, weights) < 0.05, "alias sampler", "shares");
}

}  // namespace

void test_training() {
  std::vector<const Kernel*> all{&kernels::wide};
  for (const auto name : instruction_sets()) all.push_back(&kernel_named(name));
  for (const Kernel* kernel : all) {
    for (const int dimensions : {1, 7, 16, 100, 300}) {
      test_tile(*kernel, dimensions);
      test_compare_and_mix(*kernel, dimensions);
    }
    for (const int window : {1, 4, 31}) {
      for (const std::size_t chunk_size : {1, 50, 1000}) {
        test_epoch(*kernel, window, 1 + window % 7, chunk_size, 1 + chunk_size % 3);
      }
    }
  }
  test_alias_sampler();
}

}  // namespace lexcontrast
