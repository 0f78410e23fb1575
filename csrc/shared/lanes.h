// The vector types of one instruction set, for the sources that are built once for each. CMake
// sets KERNEL_NAME, KERNEL_LANES and the target flags. All that such a source defines has internal
// linkage but for its table of functions, and it calls no library template: the linker could
// otherwise hand an AVX copy of a function to a processor that lacks AVX.
#pragma once

#include <utility>

#define UNROLLED _Pragma("GCC unroll 16")
#define INLINED __attribute__((always_inline))
#define ALWAYS_INLINE inline INLINED

namespace lexcontrast {
namespace {

constexpr int kLanes = KERNEL_LANES;
typedef float Floats __attribute__((vector_size(4 * kLanes), aligned(4), may_alias));
typedef int Ints __attribute__((vector_size(4 * kLanes)));

ALWAYS_INLINE Floats load(const float* from) { return *reinterpret_cast<const Floats*>(from); }
ALWAYS_INLINE void store(float* to, Floats value) { *reinterpret_cast<Floats*>(to) = value; }
ALWAYS_INLINE Floats splat(float value) { return value - Floats{}; }

// Hides where a value came from, so that the compiler cannot make it anew for each use.
ALWAYS_INLINE Floats in_register(Floats value) {
#if defined(__AVX2__)
  asm("" : "+v"(value));
#endif
  return value;
}

// For a vector that several products use: loads are the scarcer resource.
ALWAYS_INLINE Floats load_once(const float* from) { return in_register(load(from)); }

// Source lane for one half of a fold: `group` lanes of a, then the same lanes of b, and so on.
constexpr int fold_lane(int lane, int group, int half) {
  // Neighbouring lanes are interleaved instead, which is one instruction everywhere.
  if (group == 1) return lane / 4 * 4 + half * 2 + lane % 4 / 2 + lane % 2 * kLanes;
  return lane / (2 * group) * 2 * group + half * group + lane % group + lane / group % 2 * kLanes;
}

template <int Group, int Half, int... Lane>
ALWAYS_INLINE Floats pick(Floats a, Floats b, std::integer_sequence<int, Lane...>) {
#ifdef __clang__
  return __builtin_shufflevector(a, b, fold_lane(Lane, Group, Half)...);
#else
  return __builtin_shuffle(a, b, Ints{fold_lane(Lane, Group, Half)...});
#endif
}

// Lane i of the result is the sum of vectors[i]: a tree of folds shares the shuffles among them.
template <int Count = kLanes>
ALWAYS_INLINE Floats sum_each(const Floats* vectors) {
  if constexpr (Count == 1) {
    return vectors[0];
  } else {
    constexpr int kHalf = Count / 2;
    constexpr auto kAll = std::make_integer_sequence<int, kLanes>{};
    const Floats a = sum_each<kHalf>(vectors), b = sum_each<kHalf>(vectors + kHalf);
    return pick<kHalf, 0>(a, b, kAll) + pick<kHalf, 1>(a, b, kAll);
  }
}

ALWAYS_INLINE float sum(Floats vector) {
  Floats copies[kLanes];
  UNROLLED for (int i = 0; i < kLanes; ++i) copies[i] = vector;
  return sum_each(copies)[0];
}

}  // namespace
}  // namespace lexcontrast
