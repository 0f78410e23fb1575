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
      count_(shared.guards.size()),
      stride_(shared.stride),
      own_(count_, stride_),
      as_copied_(count_, stride_),
      merges_seen_(count_),
      tables_{shared.data, own_.row(0)} {}

void HotRows::copy(WordId id) {
  float* const row = shared_.row(id);
  kernel_.average(&row, 1, static_cast<int>(stride_), own_.row(id), as_copied_.row(id));
  merges_seen_[id] = shared_.guards[id].merges;
}

void HotRows::refresh() {
  for (WordId id = 0; id < count_; ++id) {
    const std::lock_guard held(shared_.guards[id].lock);
    copy(id);
  }
}

void HotRows::merge() {
  for (WordId id = 0; id < count_; ++id) {
    if (id + 1 < count_) prefetch_row(shared_.row(id + 1), stride_);
    const bool has_changed = std::memcmp(own_.row(id), as_copied_.row(id), stride_ * sizeof(float));
    GuardedTable::Guard& guard = shared_.guards[id];
    const std::lock_guard held(guard.lock);
    if (has_changed) {
      float* const row = shared_.row(id);
      const float share = share_after(guard.merges++ - merges_seen_[id]);
      kernel_.spread(own_.row(id), as_copied_.row(id), &row, &share, 1, static_cast<int>(stride_));
    }
    copy(id);
  }
}

}  // namespace lexcontrast
