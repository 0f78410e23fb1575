#include <numeric>

#include "checks.h"
#include "search/nearest.h"
#include "shared/instruction_sets.h"
#include "training/sampling.h"

namespace lexcontrast {

namespace screens {
extern const Screen wide;
}

namespace {

void test_nearest(std::string_view name, const Screen& screen, int dimensions) {
  constexpr std::size_t kRows = 1001, kQueries = 37, kWanted = 3;
  Random random(dimensions);
  std::vector<float> vectors(kRows * dimensions), scales, queries;
  for (float& value : vectors) value = random.unit() - 0.5f;
  const auto product = [&](std::size_t a, std::size_t b) {
    const float* const first = &vectors[a * dimensions];
    return std::inner_product(first, first + dimensions, &vectors[b * dimensions], 0.0);
  };
  for (std::size_t row = 0; row < kRows; ++row) scales.push_back(1 / std::sqrt(product(row, row)));
  std::vector<double> expected;
  for (std::size_t query = 0; query < kQueries; ++query) {
    for (int d = 0; d < dimensions; ++d) {
      queries.push_back(vectors[query * dimensions + d] * scales[query]);
    }
    std::vector<double> cosines;
    for (std::size_t row = 0; row < kRows; ++row) {
      if (row != query) cosines.push_back(product(query, row) * scales[query] * scales[row]);
    }
    std::sort(cosines.rbegin(), cosines.rend());
    expected.insert(expected.end(), cosines.begin(), cosines.begin() + kWanted);
  }
  std::vector<std::int64_t> own(kQueries), rows(kQueries * kWanted);
  std::iota(own.begin(), own.end(), 0);
  std::vector<float> scores(rows.size());
  find_nearest({&screen, dimensions, vectors, scales, queries}, 2, {kWanted, own, rows, scores});
  expect(largest_gap(scores, expected) < 1e-5, name, "nearest rows");
}

}  // namespace

void test_search() {
  for (const int dimensions : {1, 7, 16, 100, 300}) {
    test_nearest("wide", screens::wide, dimensions);
    for (const auto name : instruction_sets()) test_nearest(name, screen_named(name), dimensions);
  }
}

}  // namespace lexcontrast
