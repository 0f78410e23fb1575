#include "shared/bindings.h"

#include <memory>

#include "shared/instruction_sets.h"
#include "training/epoch.h"

namespace lexcontrast {
namespace {

constexpr std::size_t kLargestChunk = 1 << 24, kLargestPool = 1 << 22;

HogwildTable table_of(Array<float>& array, int dimensions) {
  require(array.ndim() == 2 && array.shape(0) > 0 && array.shape(0) < kNoWord, "bad table shape");
  const HogwildTable table{array.mutable_data(), static_cast<std::size_t>(array.shape(0)),
                           static_cast<std::size_t>(array.shape(1))};
  require(table.stride % kLineFloats == 0 && table.stride <= kLargestStride &&
              reinterpret_cast<std::uintptr_t>(table.data) % alignof(float) == 0,
          "rows must be aligned and padded to whole cache lines");
  require(dimensions > 0 && std::cmp_less_equal(dimensions, table.stride), "bad dimensions");
  return table;
}

void bind_contrast(py::module_& module) {
  py::class_<Partners>(module, "Partners")
      .def(py::init([](const Array<std::uint32_t>& starts, const Array<WordId>& words,
                       const Array<float>& weights, const Array<float>& targets) {
             return Partners{copy(starts), copy(words), copy(weights), copy(targets)};
           }),
           "starts"_a, "words"_a, "weights"_a, "targets"_a);

  py::class_<Contrast>(module, "Contrast")
      .def(py::init([](Array<float> vectors, const Partners& synonyms, const Partners& antonyms,
                       const Array<float>& chances, int dimensions, float strength, float margin,
                       const std::string& isa) {
             return std::make_unique<Contrast>(kernel_named(isa), table_of(vectors, dimensions),
                                               synonyms, antonyms, copy(chances),
                                               ContrastSettings{dimensions, strength, margin});
           }),
           "vectors"_a.noconvert(), "synonyms"_a, "antonyms"_a, "chances"_a, "dimensions"_a,
           "strength"_a, "margin"_a, "isa"_a, py::keep_alive<1, 2>())
      .def(
          "step",
          [](const Contrast& self, const Array<WordId>& words, float rate, std::uint64_t seed) {
            const auto ids = view(words);
            return without_gil([&] {
              const GuardedTable table(self.vectors(), 0);
              WordRows rows(self.kernel(), table, nullptr);
              Random random(seed);
              double loss = 0;
              for (const WordId id : ids) {
                require(id < self.vectors().rows, "an id is outside the vocabulary");
                loss += self.step(rows, id, rate, random);
              }
              return loss;
            });
          },
          "words"_a, "rate"_a, "seed"_a);
}

py::dict to_dict(const Tally& tally) {
  return py::dict("tokens"_a = tally.tokens, "kept_tokens"_a = tally.kept_tokens,
                  "pairs"_a = tally.pairs, "noise_pairs"_a = tally.noise_pairs,
                  "scored_pairs"_a = tally.scored_pairs, "skipgram_loss"_a = tally.skipgram_loss,
                  "contrast_steps"_a = tally.contrast_steps,
                  "contrast_loss"_a = tally.contrast_loss);
}

std::unique_ptr<Loop> make_loop(Array<float> word_vectors, Array<float> context_vectors,
                                const Contrast* contrast, const Bags* bags,
                                const std::string& algorithm, int dimensions, int window,
                                bool shrink_windows, int negative,
                                const Array<float>& keep_probability,
                                const Array<double>& noise_weights, std::size_t hot_rows,
                                std::size_t hot_ngrams, int round_batches, const std::string& isa) {
  const HogwildTable inputs = table_of(word_vectors, dimensions),
                     contexts = table_of(context_vectors, dimensions);
  const std::size_t words = contexts.rows;
  require((bags ? inputs.rows >= words : inputs.rows == words) &&
              contexts.stride == inputs.stride && view(keep_probability).size() == words &&
              view(noise_weights).size() == words,
          "every table needs one row for each word");
  require(
      !contrast || (contrast->vectors().data == inputs.data && contrast->vectors().rows == words &&
                    contrast->vectors().stride == inputs.stride),
      "the contrast is for another table");
  require(algorithm == "skipgram" || algorithm == "cbow", "no such algorithm");
  require(window > 0 && negative > 0 && window < 1 << 14 &&
              std::size_t(window) * negative < kLargestPool,
          "bad window or negative");
  require(hot_rows <= words && hot_ngrams <= inputs.rows - words && round_batches > 0,
          "bad rounds");
  require(!bags || (bags->words() == words && bags->rows() == inputs.rows),
          "the bags do not fit the table");
  return std::make_unique<Loop>(Task{
      .kernel = kernel_named(isa),
      .word_vectors = {inputs, bags ? hot_ngrams : hot_rows, static_cast<WordId>(bags ? words : 0)},
      .context_vectors = {contexts, hot_rows},
      .algorithm = algorithm == "cbow" ? Algorithm::kCbow : Algorithm::kSkipGram,
      .dimensions = dimensions,
      .window = window,
      .negative = negative,
      .shrink_windows = shrink_windows,
      .keep_probability = copy(keep_probability),
      .noise = AliasSampler(view(noise_weights)),
      .bags = bags,
      .contrast = contrast,
      .round_batches = round_batches,
  });
}

void bind_loop(py::module_& module) {
  py::class_<Bags>(module, "Bags")
      .def(py::init([](const Array<std::int64_t>& starts, const Array<std::int32_t>& members,
                       const Array<bool>& is_common, const Array<float>& shares) {
             return Bags(view(starts), view(members), view(is_common), view(shares));
           }),
           "starts"_a, "members"_a, "is_common"_a, "shares"_a);

  py::class_<Loop>(module, "Loop")
      .def(py::init(&make_loop), "word_vectors"_a.noconvert(), "context_vectors"_a.noconvert(),
           "contrast"_a, "bags"_a, "algorithm"_a, "dimensions"_a, "window"_a, "shrink_windows"_a,
           "negative"_a, "keep_probability"_a, "noise_weights"_a, "hot_rows"_a, "hot_ngrams"_a,
           "round_batches"_a, "isa"_a, py::keep_alive<1, 2>(), py::keep_alive<1, 3>(),
           py::keep_alive<1, 4>(), py::keep_alive<1, 5>())
      .def(
          "run_epoch",
          [](Loop& self, const Array<WordId>& corpus, std::size_t chunk_size,
             const Array<std::uint32_t>& order, std::size_t first_turn, double first_rate,
             double last_rate, std::uint64_t seed, int workers, const py::function& keep_going) {
            require(chunk_size > 0 && chunk_size <= kLargestChunk, "bad chunk size");
            require(workers > 0 && workers <= kMostWorkers, "bad number of workers");
            require(first_turn <= view(order).size(), "the first turn is past the last");
            const Epoch epoch{view(corpus), chunk_size, view(order), first_rate, last_rate, seed};
            const EpochProgress progress = without_gil([&] {
              return self.run_epoch(epoch, first_turn, workers, [&](std::size_t turns) {
                const py::gil_scoped_acquire held;
                if (PyErr_CheckSignals()) throw py::error_already_set();
                return keep_going(turns).cast<bool>();
              });
            });
            return py::make_tuple(progress.turns_done, to_dict(progress.tally));
          },
          "corpus"_a, "chunk_size"_a, "order"_a, "first_turn"_a, "first_rate"_a, "last_rate"_a,
          "seed"_a, "workers"_a, "keep_going"_a);
}

// One call of the kernel, so that tests and benchmarks can reach each build that ships.
void train_tile(Array<float> word_vectors, Array<float> context_vectors, const Array<WordId>& words,
                const Array<WordId>& columns, const Array<WordId>& tails, const Array<float>& signs,
                int dimensions, float rate, const std::string& isa) {
  const auto rows_of = [&](Array<float>& array, const Array<WordId>& ids) {
    const HogwildTable table = table_of(array, dimensions);
    std::vector<float*> rows;
    for (const WordId id : view(ids)) {
      require(id < table.rows, "an id is outside the table");
      rows.push_back(table.row(id));
    }
    return rows;
  };
  const auto word_rows = rows_of(word_vectors, words), contexts = rows_of(context_vectors, columns);
  const auto tail_rows = rows_of(context_vectors, tails);
  require(word_rows.size() == kTileWords && tail_rows.size() == kFoldedColumns &&
              contexts.size() >= kFoldedColumns && (contexts.size() - kFoldedColumns) % 2 == 0 &&
              contexts.size() < kLargestPool &&
              view(signs).size() == contexts.size() * kColumnSlots,
          "a tile has six words, five tails, an odd number of columns, and eight signs for each");
  std::vector<float> padded = copy(signs);
  padded.resize(padded.size() + kColumnSlots);
  const auto* const sign_rows = reinterpret_cast<const float (*)[kColumnSlots]>(padded.data());
  const ScratchRows scratch(kTileWords, word_vectors.shape(1));
  Tile tile{};
  tile.scratch = scratch.row(0);
  tile.columns = contexts.data();
  tile.signs = sign_rows;
  tile.column_count = static_cast<int>(contexts.size());
  tile.panel_rows = kMostPanelRows;
  std::fill_n(tile.rates, kTileWords, rate);
  std::copy(word_rows.begin(), word_rows.end(), tile.words);
  std::copy(tail_rows.begin(), tail_rows.end(), tile.tails);
  kernel_named(isa).train_tile(tile, dimensions, nullptr);
}

}  // namespace

void bind_training(py::module_& module) {
  module.attr("LINE_FLOATS") = kLineFloats;
  module.attr("BATCH_TOKENS") = kBatchTokens;
  module.def("train_tile", train_tile, "word_vectors"_a.noconvert(),
             "context_vectors"_a.noconvert(), "words"_a, "columns"_a, "tails"_a, "signs"_a,
             "dimensions"_a, "rate"_a, "isa"_a);
  bind_contrast(module);
  bind_loop(module);
}

}  // namespace lexcontrast
