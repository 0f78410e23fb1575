#include "training/sampling.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>

namespace lexcontrast {

AliasSampler::AliasSampler(std::span<const double> weights) : cells_(weights.size()) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  if (!(total > 0) || !std::isfinite(total) ||
      std::any_of(weights.begin(), weights.end(), [](double weight) { return weight < 0; })) {
    throw std::invalid_argument("weights must be finite, not negative, and not all zero");
  }
  std::vector<double> mass(weights.size());
  std::vector<std::uint32_t> light, heavy;
  for (std::uint32_t i = 0; i < weights.size(); ++i) {
    mass[i] = weights[i] / total * weights.size();
    cells_[i] = {0, i};
    (mass[i] < 1 ? light : heavy).push_back(i);
  }
  std::vector<std::uint32_t> top(std::min(kCommonest, weights.size())), all(weights.size());
  std::iota(all.begin(), all.end(), 0);
  std::partial_sort_copy(all.begin(), all.end(), top.begin(), top.end(),
                         [&](auto a, auto b) { return weights[a] > weights[b]; });
  for (const std::uint32_t i : top)
    commonest_.push_back({i, static_cast<float>(weights[i] / total)});
  // Each light cell is topped up from a heavy one. A cell that is left over is its own alias.
  while (!light.empty() && !heavy.empty()) {
    const std::uint32_t taker = light.back(), giver = heavy.back();
    light.pop_back();
    cells_[taker] = {static_cast<std::uint32_t>(std::max(mass[taker], 0.0) * 0x1p32), giver};
    mass[giver] -= 1 - mass[taker];
    if (mass[giver] < 1) {
      heavy.pop_back();
      light.push_back(giver);
    }
  }
}

}  // namespace lexcontrast
