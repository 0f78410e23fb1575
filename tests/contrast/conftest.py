import pytest

import lexcontrast as lc


@pytest.fixture(scope="session")
def plain(wikipedia_sample):
    return lc.Trainer(lexicon=None, vector_size=64, epochs=10, workers=1).fit(wikipedia_sample)


@pytest.fixture(scope="session")
def foreign(plain):
    """As from another tool: no counts, context vectors or settings."""
    return lc.Model(plain.index_to_key, plain.vectors)


@pytest.fixture(scope="session")
def special(plain):
    return lc.specialize(plain, workers=1)


@pytest.fixture(scope="session")
def trained(wikipedia_sample):
    return lc.Trainer(vector_size=64, epochs=10, workers=1).fit(wikipedia_sample)
