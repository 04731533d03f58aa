"""Makes a query's filter from its keywords."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from . import _callbacks, raw
from ._arrays import as_ids
from ._calls import call
from ._convert import assign, fill
from ._core import Core
from ._records import Candidate
from .options import QueryOptions

Predicate = Callable[[Candidate], object]


def run_filtered(solver: Core, options: Mapping[str, Any], query: Callable[[Any], Any]) -> Any:
    """Gives `query(filter)`. If the predicate raises, it is not asked again, and this raises the same."""
    if not options:
        return query(None)
    rest = dict(options)
    ignored, predicate = as_ids(rest.pop("ignored_bodies", ()), "ignored_bodies"), rest.pop("predicate", None)
    defaults = call(raw.tactus_query_filter_init)
    struct = fill(defaults, QueryOptions, rest, ignored_bodies=ignored, ignored_body_count=len(ignored))
    if predicate is None:
        return query(struct)
    if not callable(predicate):
        raise TypeError(f"`predicate` must be callable, not {predicate!r}")
    failures: list[BaseException] = []

    def accepts(candidate: raw.TactusCandidate) -> bool:
        return not failures and bool(predicate(solver._read(Candidate, candidate)))

    callback = _callbacks.Callback(failures, accepts)
    with _callbacks.keeping_interrupts(failures):
        found = query(assign(struct, predicate=_callbacks.predicate, predicate_user_data=callback.key))
    if failures:
        raise failures.pop()
    return found
