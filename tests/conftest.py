import os
import random
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from lexcontrast.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


class SkipAtGensim:
    """An import hook for a plain clone, since pip cannot install gensim on this Python."""

    def find_spec(self, name, *_):
        if name == "gensim":
            pytest.skip("needs gensim, from conda-forge", allow_module_level=True)


if not os.environ.get("CI") and not find_spec("gensim"):
    sys.meta_path.append(SkipAtGensim())


@pytest.fixture(scope="session")
def require():
    """Skip a test whose outside need is missing; in CI that is a failure."""

    def check(present, reason):
        if not present:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)

    return check


@pytest.fixture(scope="session")
def shared_data(require):
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    require(folder.is_dir(), "needs the reference data in ../shared/data")
    return folder


@pytest.fixture
def cli():
    return lambda *arguments, **options: CliRunner().invoke(
        main, [str(argument) for argument in arguments], catch_exceptions=False, **options
    )


@pytest.fixture(scope="session")
def toy_sentences():
    """Three topics. In each, the adjectives share their contexts, whatever their meaning."""
    topics = [
        ("cheap inexpensive expensive costly", "price ticket hotel fare shop rent"),
        ("hot warm cold chilly", "weather water soup wind summer oven"),
        ("fast quick slow sluggish", "car train runner engine horse boat"),
    ]
    rng = random.Random(0)
    sentences = []
    for _ in range(3000):
        adjectives, nouns = (words.split() for words in rng.choice(topics))
        first, second, third = rng.sample(nouns, 3)
        sentences.append(f"the {first} of a {second} is {rng.choice(adjectives)} and {third}")
    return sentences


@pytest.fixture(scope="session")
def wikipedia_sample():
    """The 450,000 words of Wikipedia in gensim's wheel, a paragraph an item."""
    from lexcontrast.demo import sample_texts

    return [line for text in sample_texts() for line in text.splitlines() if line.strip()]
