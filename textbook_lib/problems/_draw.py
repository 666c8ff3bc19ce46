"""Small random numbers and tiny texts."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from random import Random

from ._question import Redraw


class Draw(Random):
    """Python's `Random`, with a few more methods. Ranges include both ends."""

    def require(self, condition: object) -> None:
        """Start again with other numbers unless the condition holds."""
        if not condition:
            raise Redraw

    def integers(self, size: int, low: int, high: int) -> list[int]:
        return [self.randint(low, high) for _ in range(size)]

    def distinct(self, size: int, low: int, high: int) -> list[int]:
        return self.sample(range(low, high + 1), size)

    def signed(self, low: int, high: int) -> int:
        """Return a number of this size, with either sign."""
        return self.choice([-1, 1]) * self.randint(low, high)

    def fraction(self, options: str) -> Fraction:
        """Return one of some fractions, written as in "1/2 2 3"."""
        return Fraction(self.choice(options.split()))

    def split(self, total: int, size: int) -> list[int]:
        """Return positive integers that add up to `total`."""
        cuts = sorted(self.distinct(size - 1, 1, total - 1))
        return [high - low for low, high in pairwise([0, *cuts, total])]

    def distribution(self, size: int, denominator: int = 10) -> list[Fraction]:
        """Return positive probabilities, in tenths by default, that are not all equal."""
        counts = self.split(denominator, size)
        self.require(len(set(counts)) > 1)
        return [Fraction(count, denominator) for count in counts]

    def text(self, words: Sequence[str], shortest: int, longest: int) -> list[str]:
        return [self.choice(words) for _ in range(self.randint(shortest, longest))]

    def best(self, scores: Sequence[Fraction | float]) -> int:
        """Return the index of the highest score. A tie is drawn again."""
        self.require(scores.count(max(scores)) == 1)
        return scores.index(max(scores))
