"""The record that every source of labelled text returns."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from .._checks import Seed, check_same_length
from ..evaluation.splits import GroupedLabels, split_indices
from ..text import tokenize


def by_position(name: str, values: Any) -> list[Any]:
    """Return a column as a plain list. That of a data frame would look rows up by its index."""
    flat = isinstance(values, Iterable) and getattr(values, "ndim", 1) == 1
    if not flat or isinstance(values, str | bytes | Mapping | Set):
        raise TypeError(
            f"{name} is a {type(values).__name__}. Give a list or one column, with an entry for "
            "each document."
        )
    return values.tolist() if hasattr(values, "tolist") else list(values)


@dataclass(frozen=True, repr=False)
class Corpus:
    """Texts with a label each. Arrays and a data frame's columns become lists, in their order.

    Attributes:
        groups: If some texts belong together, such as the paragraphs of one speech, the group of
            each text. `split` keeps a group in one part. So do `cross_validate` and `k_folds`,
            when they are given this corpus's `labels`.
        credit: Who made the corpus, and on what terms it may be used.
        notes: What `read_corpus` left out, mended or guessed, with line numbers.
    """

    name: str
    texts: list[str]
    labels: list[Any]
    groups: list[Any] | None = None
    credit: str = ""
    notes: tuple[str, ...] = field(default=(), compare=False)

    def __post_init__(self) -> None:
        names = ["texts", "labels", *([] if self.groups is None else ["groups"])]
        columns = {name: by_position(name, getattr(self, name)) for name in names}
        check_same_length(**columns)
        for name, values in columns.items():
            object.__setattr__(self, name, values)
        if self.groups is not None:
            object.__setattr__(self, "labels", GroupedLabels(self.labels, self.groups))

    def __len__(self) -> int:
        return len(self.texts)

    def __repr__(self) -> str:
        return f"<Corpus {self.name!r}: {len(self):,} texts, {len(set(self.labels))} classes>"

    def tokenized(self) -> list[list[str]]:
        """Return each text as a list of tokens."""
        return [tokenize(text) for text in self.texts]

    def subset(self, rows: Iterable[int] | Iterable[bool]) -> Corpus:
        """Return the texts at these positions, or those marked True in a mask."""
        wanted = np.array(list(rows))
        chosen = np.arange(len(self))[wanted].tolist() if len(wanted) else []
        return replace(
            self,
            texts=[self.texts[n] for n in chosen],
            labels=[self.labels[n] for n in chosen],
            groups=None if self.groups is None else [self.groups[n] for n in chosen],
        )

    def split(self, *shares: float, rng: Seed = 0) -> list[Corpus]:
        """Return shuffled, stratified parts: `train, test = corpus.split(0.8, 0.2)`."""
        parts = split_indices(self.labels, shares or (0.8, 0.2), rng=rng, groups=self.groups)
        return [self.subset(part) for part in parts]
