#include "search/top_rows.h"

#include <algorithm>
#include <limits>

namespace lexcontrast {
namespace {

constexpr float kNoScore = -std::numeric_limits<float>::infinity();
// Keeping a short list in order raises its bar at once. For a long one, selecting now and then
// costs less.
constexpr std::size_t kMostKeptInOrder = 32;

}  // namespace

TopRows::TopRows(const Answers& answers)
    : answers_(answers),
      excluded_each_(answers.excluded.size() / answers.queries()),
      candidates_(answers.queries()),
      bars_(answers.queries(), kNoScore) {
  for (std::vector<Candidate>& kept : candidates_) kept.reserve(kMostKeptInOrder + 1);
}

void TopRows::admit(std::size_t query, Candidate candidate) {
  const auto excluded = answers_.excluded.subspan(query * excluded_each_, excluded_each_);
  if (std::find(excluded.begin(), excluded.end(), candidate.row) != excluded.end()) return;
  std::vector<Candidate>& kept = candidates_[query];
  kept.push_back(candidate);
  if (answers_.wanted > kMostKeptInOrder) {
    if (kept.size() >= 2 * answers_.wanted) keep_best(query);
    return;
  }
  auto place = kept.end() - 1;
  for (; place != kept.begin() && candidate < place[-1]; --place) *place = place[-1];
  *place = candidate;
  if (kept.size() > answers_.wanted) kept.pop_back();
  if (kept.size() == answers_.wanted) bars_[query] = kept.back().score;
}

void TopRows::keep_best(std::size_t query) {
  std::vector<Candidate>& kept = candidates_[query];
  if (kept.size() <= answers_.wanted) return;
  std::nth_element(kept.begin(), kept.begin() + answers_.wanted - 1, kept.end());
  kept.resize(answers_.wanted);
  bars_[query] = kept.back().score;
}

void TopRows::absorb(const TopRows& other) {
  for (std::size_t query = 0; query < candidates_.size(); ++query) {
    const std::vector<Candidate>& theirs = other.candidates_[query];
    candidates_[query].insert(candidates_[query].end(), theirs.begin(), theirs.end());
  }
}

void TopRows::write_answers() {
  std::fill(answers_.rows.begin(), answers_.rows.end(), -1);
  std::fill(answers_.scores.begin(), answers_.scores.end(), kNoScore);
  for (std::size_t query = 0; query < candidates_.size(); ++query) {
    keep_best(query);
    std::sort(candidates_[query].begin(), candidates_[query].end());
    std::size_t place = query * answers_.wanted;
    for (const Candidate& candidate : candidates_[query]) {
      answers_.rows[place] = candidate.row;
      answers_.scores[place++] = candidate.score;
    }
  }
}

}  // namespace lexcontrast
