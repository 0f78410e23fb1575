#include "shared/bindings.h"

#include <functional>

#include "search/nearest.h"
#include "shared/ids.h"
#include "shared/instruction_sets.h"

namespace lexcontrast {
namespace {

constexpr std::size_t kMostQueries = 1 << 20;

// Runs `search` without the GIL, and returns the rows and the scores that it found.
template <typename Job>
py::tuple answered(std::size_t queries, std::size_t wanted, const Array<std::int64_t>& excluded,
                   Job search) {
  require(queries > 0 && wanted > 0 && view(excluded).size() % queries == 0, "bad queries");
  Array<std::int64_t> rows({queries, wanted});
  Array<float> scores({queries, wanted});
  const Answers answers{wanted,
                        view(excluded),
                        {rows.mutable_data(), queries * wanted},
                        {scores.mutable_data(), queries * wanted}};
  without_gil([&] { search(answers); });
  return py::make_tuple(rows, scores);
}

}  // namespace

void bind_search(py::module_& module) {
  module.def("top_rows", [](const Array<float>& products, const Array<float>& scales,
                            std::size_t wanted, const Array<std::int64_t>& excluded) {
    require(view(products).size() == view(scales).size(), "each row needs a scale");
    return answered(1, wanted, excluded,
                    std::bind_front(find_top_rows, view(products), view(scales)));
  });
  module.def("nearest",
             [](const Array<float>& vectors, const Array<float>& scales,
                const Array<float>& queries, std::size_t wanted,
                const Array<std::int64_t>& excluded, int workers, const std::string& isa) {
               const std::size_t rows = view(scales).size(), floats = view(vectors).size();
               require(rows > 0 && rows < kNoWord && floats % rows == 0, "each row needs a scale");
               const std::size_t dimensions = floats / rows;
               require(dimensions > 0 && dimensions <= kLargestStride &&
                           view(queries).size() % dimensions == 0 &&
                           view(queries).size() / dimensions <= kMostQueries,
                       "bad queries");
               require(workers > 0 && workers <= kMostWorkers, "bad number of workers");
               const Search search{&screen_named(isa), static_cast<int>(dimensions), view(vectors),
                                   view(scales), view(queries)};
               return answered(view(queries).size() / dimensions, wanted, excluded,
                               std::bind_front(find_nearest, search, workers));
             });
}

}  // namespace lexcontrast
