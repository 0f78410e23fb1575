#include "shared/bindings.h"

#include <functional>
#include <mutex>

#include "text/phrases.h"
#include "text/word_table.h"

namespace lexcontrast {
namespace {

// Its work runs without the GIL, so it needs a lock of its own.
struct LockedWordTable {
  WordTable table;
  std::mutex lock;

  template <typename Job>
  auto use(Job job) {
    return without_gil([&] {
      const std::lock_guard held(lock);
      return job(table);
    });
  }
};

}  // namespace

void bind_text(py::module_& module) {
  module.attr("LINE_END") = kLineEnd;
  module.attr("NO_WORD") = kNoWord;
  using Table = std::array<unsigned char, 256>;
  py::class_<ByteRules>(module, "ByteRules")
      .def(py::init([](Table translation, Table trimmed, Table plain) {
             return ByteRules{translation, trimmed, plain};
           }),
           "translation"_a, "trimmed"_a, "plain"_a);

  using Self = LockedWordTable;
  py::class_<Self>(module, "WordTable")
      .def(py::init<>())
      .def("add",
           [](Self& self, const py::bytes& text, const ByteRules& rules) {
             const std::string_view bytes = text;
             return to_array(self.use([&](WordTable& table) { return table.add(bytes, rules); }));
           })
      .def("find",
           [](Self& self, const py::bytes& text, const ByteRules& rules) {
             const std::string_view bytes = text;
             return to_array(self.use([&](WordTable& table) { return table.find(bytes, rules); }));
           })
      .def("spell",
           [](Self& self, const Array<WordId>& ids) {
             const auto wanted = view(ids);
             return py::bytes(self.use([&](WordTable& table) { return table.spell(wanted); }));
           })
      .def("take_unsettled",
           [](Self& self) { return to_array(self.use(std::mem_fn(&WordTable::take_unsettled))); })
      .def("hashes", [](Self& self) { return to_array(self.use(std::mem_fn(&WordTable::hashes))); })
      .def("counts", [](Self& self) { return to_array(self.use(std::mem_fn(&WordTable::counts))); })
      .def("letter_count",
           [](Self& self) { return self.use(std::mem_fn(&WordTable::letter_count)); })
      .def("longest_plain",
           [](Self& self) { return self.use(std::mem_fn(&WordTable::longest_plain)); })
      .def("__len__", [](Self& self) { return self.use(std::mem_fn(&WordTable::size)); });

  module.def("recode", [](const Array<WordId>& ids, const Array<std::uint32_t>& starts,
                          const Array<WordId>& words) {
    return to_array(without_gil(std::bind(recode, view(ids), view(starts), view(words))));
  });

  module.def("neighbours", [](const Array<WordId>& ids, const Array<std::int64_t>& counts,
                              const Array<std::int64_t>& least_partner) {
    return to_array(
        without_gil(std::bind(neighbours, view(ids), view(counts), view(least_partner))));
  });
  py::class_<PhraseTable>(module, "PhraseTable")
      .def(py::init([](const Array<std::uint32_t>& starts, const Array<WordId>& words,
                       const Array<WordId>& tokens) {
        return PhraseTable(view(starts), view(words), view(tokens));
      }))
      .def("join", [](const PhraseTable& self, const Array<WordId>& ids) {
        const auto given = view(ids);
        auto joined = without_gil([&] { return self.join(given); });
        return py::make_tuple(to_array(std::move(joined.ids)), joined.consumed);
      });
}

}  // namespace lexcontrast
