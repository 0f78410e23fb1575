import inspect

import pytest

import lexcontrast as lc


@pytest.mark.parametrize("name", ["Lexicon", "Model", "Trainer", "evaluate", "grow", "specialize"])
def test_a_signature_can_be_read_though_some_types_are_imported_only_for_checking(name):
    assert inspect.signature(getattr(lc, name)).parameters
