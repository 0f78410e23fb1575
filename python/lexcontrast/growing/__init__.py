"""Growing a lexicon: the vectors propose pairs of neighbours, and a judge labels them."""

from lexcontrast.growing.judges import DEFAULT_JUDGE, EntailmentJudge
from lexcontrast.growing.run import grow

__all__ = ["DEFAULT_JUDGE", "EntailmentJudge", "grow"]
