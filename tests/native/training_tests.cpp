#include <deque>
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
  const ScratchRows scratch(kTileWords, words.table.stride);
  Tile tile{{},
            {0.5f, 0.1f, 0.2f, 0.3f, 0.4f, 0.6f},
            columns,
            {},
            signs,
            kColumns,
            kMostPanelRows,
            columns,
            3,
            scratch.row(0)};
  for (int c = 0; c < kColumns; ++c) {
    columns[c] = contexts.table.row(c);
    if (c < kFoldedColumns) tile.tails[c] = contexts.table.row(kColumns + c);
    for (int w = 0; w < kTileWords; ++w) {
      const int context = c < kFoldedColumns && w > c ? kColumns + c : c;
      const float *x = tile.words[w] = words.table.row(w), *y = contexts.table.row(context);
      const double sign = signs[c][w] = ((c * 7 + w * w) % 3 - 1) * (c % 4 ? 1 : 0.25f);
      const double score = std::inner_product(x, x + dimensions, y, 0.0);
      const double step = tile.rates[w] * sign / (1 + std::exp(sign > 0 ? score : -score));
      for (int d = 0; d < dimensions; ++d) {
        new_words[w * words.table.stride + d] += step * y[d];
        new_contexts[context * words.table.stride + d] += step * x[d];
      }
    }
  }
  kernel.train_tile(tile, dimensions, nullptr);
  const double allowed = std::string_view(kernel.name).ends_with("bf16") ? 0.02 : 2e-5;
  expect(largest_gap(words.values, new_words) < allowed, kernel.name, "word update");
  expect(largest_gap(contexts.values, new_contexts) < allowed, kernel.name, "context update");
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

void test_average_and_spread(const Kernel& kernel, int dimensions) {
  OwnedTable rows(5, dimensions, 4);
  const std::size_t stride = rows.table.stride;
  float* const bag[] = {rows.table.row(0), rows.table.row(1), rows.table.row(0)};
  float *const now = rows.table.row(2), *const mean = rows.table.row(3);
  std::vector<double> expected(rows.values.begin(), rows.values.end());
  for (int d = 0; d < dimensions; ++d) {
    const double average = (2.0 * bag[0][d] + bag[1][d]) / 3;
    expected[3 * stride + d] = expected[4 * stride + d] = average;
    expected[d] += 2.5 * (now[d] - average);
    expected[stride + d] += now[d] - average;
  }
  const float shares[] = {0.5f, 1, 2};
  kernel.average(bag, 3, dimensions, mean, rows.table.row(4));
  kernel.spread(now, mean, bag, shares, 3, dimensions);
  expect(largest_gap(rows.values, expected) < 1e-5, kernel.name, "average and spread");
}

// Workers that each move a row all the way to one target must not carry it past.
void test_merging(const Kernel& kernel, int workers) {
  OwnedTable rows(1, 1, 5);
  const GuardedTable shared(rows.table, 1);
  std::deque<HotRows> views;
  for (int i = 0; i < workers; ++i) views.emplace_back(kernel, shared).refresh();
  for (int round = 0; round < 200; ++round) {
    for (HotRows& view : views) {
      view.row(0)[0] = 3;
      view.merge();
    }
  }
  expect(std::abs(rows.values[0] - 3) < 0.01, kernel.name, "merging settles");
}

// Word w has w % 4 of seven n-grams.
Bags some_bags(WordId words, std::size_t rows) {
  std::vector<std::int64_t> starts{0};
  std::vector<std::int32_t> ngrams;
  const auto is_common = std::make_unique<bool[]>(words);
  for (WordId word = 0; word < words; ++word) {
    for (WordId i = 0; i < word % 4; ++i) ngrams.push_back((word + i * i) % 7);
    starts.push_back(ngrams.size());
    is_common[word] = word % 3 == 0;
  }
  return Bags(starts, ngrams, {is_common.get(), words}, std::vector<float>(2 * rows, 0.2f));
}

void test_epoch(const Kernel& kernel, Algorithm algorithm, bool has_bags, int window, int negative,
                std::size_t chunk_size, int workers) {
  constexpr WordId kWords = 20;
  Random random(window);
  std::vector<WordId> corpus(700);
  for (WordId& id : corpus) id = random.below(9) ? random.below(kWords) : kLineEnd;
  OwnedTable words(kWords + 7, 21, 1), contexts(kWords, 21, 2);
  const Bags bags = some_bags(kWords, kWords + 7);
  Partners ring{std::vector<std::uint32_t>(kWords + 1), {}, {}, {}};
  for (WordId link = 0; link < 7 * kWords; ++link) {
    ring.starts[link / 7 + 1] = link + 1;
    ring.words.push_back((link / 7 + link % 7 + 1) % kWords);
  }
  ring.weights = ring.targets = std::vector<float>(ring.words.size(), 0.5f);
  const std::vector<float> always(kWords, 1);
  const Contrast contrast(kernel, {words.table.data, kWords, words.table.stride}, ring, ring,
                          always, {21, 1, window % 2 * 0.4f});
  std::vector<double> noise(kWords, 1);
  noise[3] = 3 * negative;
  Loop loop(Task{.kernel = kernel,
                 .word_vectors = {words.table, 5, has_bags ? kWords : 0},
                 .context_vectors = {contexts.table, 5},
                 .algorithm = algorithm,
                 .dimensions = 21,
                 .window = window,
                 .negative = negative,
                 .shrink_windows = chunk_size != 50,
                 .keep_probability = always,
                 .noise = AliasSampler(noise),
                 .bags = has_bags ? &bags : nullptr,
                 .contrast = &contrast,
                 .round_batches = 3});
  std::vector<std::uint32_t> order((corpus.size() + chunk_size - 1) / chunk_size);
  std::iota(order.rbegin(), order.rend(), 0);
  const Tally tally = loop.run_epoch({corpus, chunk_size, order, 0.02, 0.01, 1}, 0, workers,
                                     [](std::size_t) { return true; })
                          .tally;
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
  for (int i = 0; i < 200'000; ++i) ++shares[sampler.redeem(sampler.ticket(random))];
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
      test_average_and_spread(*kernel, dimensions);
    }
    for (const int workers : {1, 2, 64}) test_merging(*kernel, workers);
    for (const int window : {1, 4, 31}) {
      for (const std::size_t chunk_size : {1, 50, 1000}) {
        for (const Algorithm algorithm : {Algorithm::kSkipGram, Algorithm::kCbow}) {
          for (const bool has_bags : {false, true}) {
            test_epoch(*kernel, algorithm, has_bags, window, 1 + (window + chunk_size) % 5,
                       chunk_size, 1 + chunk_size % 3);
          }
        }
      }
    }
  }
  test_alias_sampler();
}

}  // namespace lexcontrast
