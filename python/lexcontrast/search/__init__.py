"""Query expansion for search engines: export rules, and prove them on judged queries."""

from lexcontrast.search.auditing import audit
from lexcontrast.search.exporting import export
from lexcontrast.search.leaks import Audit
from lexcontrast.search.synonyms import expansions, find_rules

__all__ = ["Audit", "audit", "expansions", "export", "find_rules"]
