#include "training/hot_rows.h"

#include <algorithm>
#include <cstring>

namespace lexcontrast {
namespace {

// Workers that start from the same row make much the same correction to it, so their sum would
// overshoot. A correction that comes `missed` merges late is stable up to a share of about
// (pi / 2) / (missed + 1 / 2).
float share_after(std::uint32_t missed) { return std::min(1.4f / (missed + 0.5f), 1.0f); }

}  // namespace

HotRows::HotRows(const Kernel& kernel, const GuardedTable& shared)
    : kernel_(kernel),
      shared_(shared),
      first_(shared.first_hot),
      count_(shared.guards.size()),
      stride_(shared.stride),
      own_(count_, stride_),
      as_copied_(count_, stride_),
      merges_seen_(count_),
      tables_{shared.data, own_.row(0)} {}

void HotRows::copy(WordId hot) {
  float* const row = shared_.row(first_ + hot);
  kernel_.average(&row, 1, static_cast<int>(stride_), own_.row(hot), as_copied_.row(hot));
  merges_seen_[hot] = shared_.guards[hot].merges;
}

void HotRows::refresh() {
  for (WordId hot = 0; hot < count_; ++hot) {
    const std::lock_guard held(shared_.guards[hot].lock);
    copy(hot);
  }
}

void HotRows::merge() {
  for (WordId hot = 0; hot < count_; ++hot) {
    if (hot + 1 < count_) prefetch(shared_.row(first_ + hot + 1), stride_);
    const bool has_changed =
        std::memcmp(own_.row(hot), as_copied_.row(hot), stride_ * sizeof(float));
    GuardedTable::Guard& guard = shared_.guards[hot];
    const std::lock_guard held(guard.lock);
    if (has_changed) {
      float* const row = shared_.row(first_ + hot);
      const float share = share_after(guard.merges++ - merges_seen_[hot]);
      kernel_.spread(own_.row(hot), as_copied_.row(hot), &row, &share, 1,
                     static_cast<int>(stride_));
    }
    copy(hot);
  }
}

}  // namespace lexcontrast
