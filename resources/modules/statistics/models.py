"""Relations between two inputs, and the normal distribution."""

from __future__ import annotations

from math import copysign, erf, exp, fabs, fsum, hypot, log, sqrt, sumprod, tau

from modules.collections.named_tuple import namedtuple
from modules.statistics.summaries import _centred, _require, mean, stdev

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["LinearRegression", "NormalDist", "correlation", "covariance", "linear_regression"]

LinearRegression = namedtuple("LinearRegression", "slope intercept", module="statistics")


def _require_pairs(x: Any, y: Any, name: str) -> None:
    _require(len(x) == len(y), f"{name} requires that both inputs have same number of data points")
    _require(len(x) >= 2, f"{name} requires at least two data points")


def covariance(x: Any, y: Any, /) -> float:
    _require_pairs(x, y, "covariance")
    return sumprod(_centred(x), _centred(y)) / (len(x) - 1)


def _ranks(data: Any) -> list[float]:
    """Ties share their average rank."""
    places: dict[Any, list[int]] = {}
    for place, value in enumerate(sorted(data)):
        places.setdefault(value, []).append(place)
    return [(places[value][0] + places[value][-1]) / 2 for value in data]


def correlation(x: Any, y: Any, /, *, method: str = "linear") -> float:
    _require_pairs(x, y, "correlation")
    if method not in ("linear", "ranked"):
        raise ValueError(f"Unknown method: {method!r}")
    x, y = (_centred(_ranks(data) if method == "ranked" else data) for data in (x, y))
    spread = sqrt(sumprod(x, x) * sumprod(y, y))
    _require(spread, "at least one of the inputs is constant")
    return sumprod(x, y) / spread


def linear_regression(x: Any, y: Any, /, *, proportional: bool = False) -> Any:
    _require_pairs(x, y, "linear regression")
    across, up = (x, y) if proportional else (_centred(x), _centred(y))
    spread = sumprod(across, across)
    _require(spread, "x is constant")
    slope = float(sumprod(across, up)) / spread
    return LinearRegression(slope, 0.0 if proportional else fsum(y) / len(y) - slope * (fsum(x) / len(x)))


# The rational functions of Wichura's algorithm AS 241 (Applied Statistics 37, 1988), highest power first.
# fmt: off
_CENTRE = (
    (2509.0809287301226727, 33430.575583588128105, 67265.770927008700853, 45921.953931549871457,
     13731.693765509461125, 1971.5909503065514427, 133.14166789178437745, 3.387132872796366608),
    (5226.495278852854561, 28729.085735721942674, 39307.89580009271061, 21213.794301586595867,
     5394.1960214247511077, 687.1870074920579083, 42.313330701600911252, 1.0),
)
_NEAR_TAIL = (
    (7.7454501427834140764e-4, 0.0227238449892691845833, 0.24178072517745061177, 1.27045825245236838258,
     3.64784832476320460504, 5.7694972214606914055, 4.6303378461565452959, 1.42343711074968357734),
    (1.05075007164441684324e-9, 5.475938084995344946e-4, 0.0151986665636164571966, 0.14810397642748007459,
     0.68976733498510000455, 1.6763848301838038494, 2.05319162663775882187, 1.0),
)
_FAR_TAIL = (
    (2.01033439929228813265e-7, 2.71155556874348757815e-5, 0.0012426609473880784386, 0.026532189526576123093,
     0.29656057182850489123, 1.7848265399172913358, 5.4637849111641143699, 6.6579046435011037772),
    (2.04426310338993978564e-15, 1.4215117583164458887e-7, 1.8463183175100546818e-5, 7.868691311456132591e-4,
     0.0148753612908506148525, 0.13692988092273580531, 0.59983220655588793769, 1.0),
)
# fmt: on


def _polynomial(coefficients: tuple[float, ...], x: float) -> float:
    total = 0.0
    for coefficient in coefficients:
        total = total * x + coefficient
    return total


def _standard_quantile(p: float) -> float:
    offset = p - 0.5
    if abs(offset) <= 0.425:
        (above, below), x, scale = _CENTRE, 0.180625 - offset * offset, offset
    else:
        depth, scale = sqrt(-log(min(p, 1 - p))), copysign(1, offset)
        (above, below), x = (_NEAR_TAIL, depth - 1.6) if depth <= 5 else (_FAR_TAIL, depth - 5)
    return _polynomial(above, x) * scale / _polynomial(below, x)


class NormalDist:
    __slots__ = ("_mu", "_sigma")

    def __init__(self, mu: float = 0.0, sigma: float = 1.0) -> None:
        _require(not sigma < 0, "sigma must be non-negative")
        self._mu, self._sigma = float(mu), float(sigma)

    @classmethod
    def from_samples(cls, data: Any) -> NormalDist:
        data = list(data)
        deviation = stdev(data)
        return cls(mean(data), deviation)

    mean = median = mode = property(lambda self: self._mu)
    stdev = property(lambda self: self._sigma)
    variance = property(lambda self: self._sigma * self._sigma)

    def samples(self, n: int, *, seed: Any = None) -> list[float]:
        import random

        draw = random.gauss if seed is None else random.Random(seed).gauss
        return [draw(self._mu, self._sigma) for _ in range(n)]

    def pdf(self, x: float) -> float:
        variance = self._sigma * self._sigma
        _require(variance, "pdf() not defined when sigma is zero")
        return exp((x - self._mu) * (x - self._mu) / (-2 * variance)) / sqrt(tau * variance)

    def cdf(self, x: float) -> float:
        _require(self._sigma, "cdf() not defined when sigma is zero")
        return (1 + erf((x - self._mu) / (self._sigma * sqrt(2)))) / 2

    def inv_cdf(self, p: float) -> float:
        _require(0 < p < 1, "p must be in the range 0.0 < p < 1.0")
        return self._mu + _standard_quantile(p) * self._sigma

    def quantiles(self, n: int = 4) -> list[float]:
        return [self.inv_cdf(cut / n) for cut in range(1, n)]

    def zscore(self, x: float) -> float:
        _require(self._sigma, "zscore() not defined when sigma is zero")
        return (x - self._mu) / self._sigma

    def overlap(self, other: NormalDist) -> float:
        if not isinstance(other, NormalDist):
            raise TypeError("Expected another NormalDist instance")
        narrow, wide = sorted((self, other), key=lambda dist: (dist._sigma, dist._mu))
        _require(narrow._sigma, "overlap() not defined when sigma is zero")
        low, high, gap = narrow.variance, wide.variance, abs(wide._mu - narrow._mu)
        if low == high:
            return 1 - erf(gap / (2 * narrow._sigma * sqrt(2)))
        # The densities cross at two points.
        middle = narrow._mu * high - wide._mu * low
        reach = narrow._sigma * wide._sigma * sqrt(gap * gap + (high - low) * log(high / low))
        return 1 - sum(
            abs(wide.cdf(x) - narrow.cdf(x)) for x in ((middle + side) / (high - low) for side in (reach, -reach))
        )

    def __add__(self, other: Any) -> NormalDist:
        if isinstance(other, NormalDist):
            return NormalDist(self._mu + other._mu, hypot(self._sigma, other._sigma))
        return NormalDist(self._mu + other, self._sigma)

    def __mul__(self, other: Any) -> NormalDist:
        return NormalDist(self._mu * other, self._sigma * fabs(other))

    def __truediv__(self, other: Any) -> NormalDist:
        return NormalDist(self._mu / other, self._sigma / abs(other))

    def __pos__(self) -> NormalDist:
        return self * 1

    def __neg__(self) -> NormalDist:
        return self * -1

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -(self - other)

    __radd__ = __add__
    __rmul__ = __mul__

    def __eq__(self, other: Any) -> Any:
        return (self._mu, self._sigma) == (other._mu, other._sigma) if isinstance(other, NormalDist) else NotImplemented

    def __hash__(self) -> int:
        return hash((self._mu, self._sigma))

    def __repr__(self) -> str:
        return f"{type(self).__name__}(mu={self._mu!r}, sigma={self._sigma!r})"
