import pickle

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from lexcontrast import Model
from lexcontrast.model.text import TextLookup
from lexcontrast.subwords import Subwords

WORDS = ["cheap", "cheaper", "new york", "york"]


@pytest.mark.parametrize("tokenizer", ["whitespace", None])
def test_unknown_words_count_only_where_subwords_know_them(tokenizer):
    subwords = Subwords.for_words(WORDS, 3, 6)
    subwords = subwords.with_table(np.ones((subwords.rows, 4), np.float32))
    texts = ["Cheapest in New York", [], ["qqq", "cheap", "cheapest"]]
    model = Model(WORDS, np.eye(4), tokenizer=tokenizer, subwords=subwords)
    rows, ends, extra = TextLookup(model).encode(texts)
    assert (rows.tolist(), ends.tolist()) == ([4, 2, 0, 4], [0, 2, 2, 4])
    assert_array_equal(extra, model[["cheapest"]])

    lookup = TextLookup(Model(WORDS, np.eye(4), tokenizer=tokenizer))
    rows, ends, extra = lookup.encode(texts)
    assert (rows.tolist(), ends.tolist(), extra.shape) == ([2, 0], [0, 1, 1, 2], (0, 4))
    assert pickle.loads(pickle.dumps(lookup)).encode(texts).rows.tolist() == [2, 0]
