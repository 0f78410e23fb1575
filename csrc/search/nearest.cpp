// Every row is screened with rounded numbers, and the few that might beat a query's bar are then
// scored exactly. The rounding error has a bound, so no true answer is screened out.
#include "search/nearest.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>
#include <future>
#include <vector>

namespace lexcontrast {
namespace {

constexpr std::size_t kRowsPerTurn = 16 * kScreenRows;

int pair_count(const Search& search) { return (search.dimensions + 1) / 2; }

std::size_t padded(std::size_t queries) { return queries + -queries % (2 * kQueryGroup); }

std::vector<std::int16_t> rounded_queries(const Search& search, std::size_t count) {
  const std::size_t pairs = pair_count(search);
  std::vector<std::int16_t> all(padded(count) * pairs * 2), one(pairs * 2);
  for (std::size_t q = 0; q < count; ++q) {
    search.screen->round(&search.queries[q * search.dimensions], 1, search.dimensions, one.data());
    const std::size_t first = q / kQueryGroup * kQueryGroup * pairs + q % kQueryGroup;
    for (std::size_t p = 0; p < pairs; ++p) {
      std::copy_n(&one[2 * p], 2, &all[2 * (first + p * kQueryGroup)]);
    }
  }
  return all;
}

// Everything that one thread changes.
class Scanner {
 public:
  Scanner(const Search& search, const std::int16_t* queries, const Answers& answers)
      : search_(search),
        top_(answers),
        rows_(kScreenRows * pair_count(search) * 2),
        block_{pair_count(search), static_cast<int>(answers.queries()), rows_.data(), queries},
        bars_(padded(answers.queries()), INT32_MIN),
        masks_(bars_.size()),
        // Each number is off by half a step at most, so each of two vectors is off by
        // sqrt(dimensions) / 2 steps. The rest covers the error of the exact score itself.
        slack_((std::sqrt(search.dimensions) + 1) / kUnit + search.dimensions * 2e-7) {}

  void scan(std::size_t first, int count) {
    const Screen& screen = *search_.screen;
    const int dimensions = search_.dimensions;
    for (int r = 0; r < count; ++r) {
      screen.round(&search_.vectors[(first + r) * dimensions], search_.scales[first + r],
                   dimensions, &rows_[r * block_.pairs * 2]);
    }
    screen.find_rows_over(block_, bars_.data(), masks_.data());
    for (std::size_t query = 0; query < std::size_t(block_.queries); ++query) {
      if (!masks_[query]) continue;
      for (std::uint32_t mask = masks_[query] & ~(~0u >> count); mask;) {
        const int r = std::countl_zero(mask);
        mask ^= 1u << 31 >> r;
        const float product = screen.dot(&search_.vectors[(first + r) * dimensions],
                                         &search_.queries[query * dimensions], dimensions);
        top_.offer(query, first + r, product * search_.scales[first + r]);
      }
      const double bar = std::clamp(top_.bar(query) - slack_, -2.0, 2.0);
      bars_[query] = static_cast<std::int32_t>(bar * kUnit * kUnit);
    }
  }

  TopRows finish() { return std::move(top_); }

 private:
  const Search& search_;
  TopRows top_;
  std::vector<std::int16_t> rows_;
  RoundedBlock block_;
  std::vector<std::int32_t> bars_;
  std::vector<std::uint32_t> masks_;
  double slack_;
};

}  // namespace

void find_nearest(const Search& search, int workers, const Answers& answers) {
  const std::vector<std::int16_t> queries = rounded_queries(search, answers.queries());
  const std::size_t rows = search.scales.size();
  std::atomic<std::size_t> next_row = 0;
  const auto work = [&] {
    Scanner scanner(search, queries.data(), answers);
    for (std::size_t first; (first = next_row.fetch_add(kRowsPerTurn)) < rows;) {
      for (const std::size_t end = std::min(first + kRowsPerTurn, rows); first < end;
           first += kScreenRows) {
        scanner.scan(first, std::min<std::size_t>(kScreenRows, end - first));
      }
    }
    return scanner.finish();
  };
  std::vector<std::future<TopRows>> others;
  for (int i = 1; i < workers; ++i) others.push_back(std::async(std::launch::async, work));
  TopRows top = work();
  for (std::future<TopRows>& other : others) top.absorb(other.get());
  top.write_answers();
}

void find_top_rows(std::span<const float> products, std::span<const float> scales,
                   const Answers& answers) {
  TopRows top(answers);
  for (std::size_t row = 0; row < scales.size(); ++row) {
    top.offer(0, row, products[row] * scales[row]);
  }
  top.write_answers();
}

}  // namespace lexcontrast
