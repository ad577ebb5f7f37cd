"""Figures with their 95% intervals, from sums of whole numbers."""

from dataclasses import dataclass
from math import inf, sqrt

Z = 1.959963984540054
_STUDENT_FEW = (12.706, 4.303, 3.182, 2.776)  # for 1 to 4 degrees of freedom


@dataclass(frozen=True)
class Estimate:
    """A measured figure. The true one is between `low` and `high` 95 times in 100."""

    estimate: float
    low: float
    high: float

    @property
    def error(self) -> float:
        """Half the width of the interval."""
        return (self.high - self.low) / 2

    def per(self, unit: float) -> "Estimate":
        return Estimate(self.estimate / unit, self.low / unit, self.high / unit)

    def within(self, least: float = 0.0, most: float = inf) -> "Estimate":
        """The same, less the part of the interval that is impossible."""
        return Estimate(self.estimate, max(self.low, float(least)), min(self.high, float(most)))


def proportion(count: int, trials: int) -> Estimate:
    """Wilson's interval, which holds near 0 and 1 too."""
    spread = Z * sqrt(count * (trials - count) / trials + Z * Z / 4)
    low, high = ((count + Z * Z / 2 + side * spread) / (trials + Z * Z) for side in (-1, 1))
    return Estimate(count / trials, low if count else 0.0, high if count < trials else 1.0)


def mean(total: int, squares: int, trials: int, scale: int = 1) -> Estimate:
    """Student's interval for a mean. `scale` is how far off a trial of an unseen kind may be."""
    return ratio(total, trials, xx=squares, xy=total, yy=trials, blocks=trials, scale=scale)


def ratio(x: int, y: int, *, xx: int, xy: int, yy: int, blocks: int, scale: int = 1) -> Estimate:
    """The interval for sum(x) / sum(y), from the sums and products of independent blocks."""
    value = x / y
    freedom = min(blocks, y * y / yy) - 1  # A few large blocks among small ones count for less.
    if freedom <= 0:  # One block shows no spread, so take that to be as large as the figure.
        error = _STUDENT_FEW[0] * abs(value)
    else:
        residual = (xx * y * y - 2 * x * y * xy + x * x * yy) / (y * y)
        error = _student(freedom) * sqrt(residual * (freedom + 1) / freedom) / y
    # What was never seen may still happen, about as often as Wilson's interval allows.
    unseen = scale * Z * Z / (y + Z * Z)
    error = sqrt(error * error + unseen * unseen)
    return Estimate(value, value - error, value + error)


def _student(freedom: float) -> float:
    """The 97.5% point of Student's t, by Fisher's expansion."""
    if freedom < len(_STUDENT_FEW) + 1:
        return _STUDENT_FEW[max(1, int(freedom)) - 1]
    return Z + (2.3723 + (2.8225 + 2.5558 / freedom) / freedom) / freedom
