// What each job's bindings.cpp shares. Only those files know Python, and every array and number
// is checked there or by its receiver.
#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <span>
#include <stdexcept>
#include <vector>

namespace lexcontrast {

namespace py = pybind11;
using namespace pybind11::literals;

void bind_search(py::module_& module);
void bind_text(py::module_& module);
void bind_training(py::module_& module);

// These keep sizes inside `int`. Python's limits are lower, and have friendlier messages.
constexpr std::size_t kLargestStride = 1 << 20;
constexpr int kMostWorkers = 4096;

template <typename T>
using Array = py::array_t<T, py::array::c_style>;

inline void require(bool condition, const char* message) {
  if (!condition) throw std::invalid_argument(message);
}

template <typename T>
std::span<const T> view(const Array<T>& array) {
  require(array.ndim() == 1, "the array must have one dimension");
  require(reinterpret_cast<std::uintptr_t>(array.data()) % alignof(T) == 0, "misaligned array");
  return {array.data(), static_cast<std::size_t>(array.size())};
}

template <typename T>
std::vector<T> copy(const Array<T>& array) {
  return {view(array).begin(), view(array).end()};
}

template <typename T>
Array<T> to_array(std::vector<T> values) {
  auto* const owned = new std::vector<T>(std::move(values));
  const py::capsule owner(owned, [](void* gone) { delete static_cast<std::vector<T>*>(gone); });
  return Array<T>(owned->size(), owned->data(), owner);
}

template <typename Job>
auto without_gil(Job job) {
  const py::gil_scoped_release released;
  return job();
}

}  // namespace lexcontrast
