// Keeps each query's best rows while a table's scores go by.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace lexcontrast {

// The answers to some queries, `wanted` places for each, best first. The earlier row wins a tie.
// A place that no row fills has row -1 and a score of minus infinity.
struct Answers {
  std::size_t wanted;
  std::span<const std::int64_t> excluded;  // for each query, as many rows that it never keeps
  std::span<std::int64_t> rows;
  std::span<float> scores;

  std::size_t queries() const { return rows.size() / wanted; }
};

class TopRows {
 public:
  explicit TopRows(const Answers& answers);

  // What a score must beat. Once a few thousand rows have gone by, hardly any does.
  float bar(std::size_t query) const { return bars_[query]; }
  // Each query's rows must come in ascending order.
  void offer(std::size_t query, std::size_t row, float score) {
    if (score > bars_[query]) admit(query, {score, static_cast<std::uint32_t>(row)});
  }
  void absorb(const TopRows& other);
  void write_answers();

 private:
  struct Candidate {
    float score;
    std::uint32_t row;

    bool operator<(const Candidate& other) const {
      return score > other.score || (score == other.score && row < other.row);
    }
  };

  void admit(std::size_t query, Candidate candidate);
  void keep_best(std::size_t query);

  Answers answers_;
  std::size_t excluded_each_;
  std::vector<std::vector<Candidate>> candidates_;
  std::vector<float> bars_;
};

}  // namespace lexcontrast
