"""Relations between two inputs, and the normal distribution."""

from __future__ import annotations

from math import erf, erfc, exp, fsum, hypot, log, log1p, sqrt, sumprod, tau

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


def _standard_quantile(p: float) -> float:
    """Newton's method, from a start on the side from which it converges."""
    tail = min(p, 1 - p)
    z = sqrt(-2 * log(2 * tail))
    for _ in range(60):
        excess = erfc(z / sqrt(2)) / 2 - tail if tail < 0.25 else 0.5 - tail - erf(z / sqrt(2)) / 2
        step = log1p(excess / tail) * (excess + tail) * sqrt(tau) * exp(z * z / 2)
        z += step
        if abs(step) <= 1e-15 * z:
            break
    return z if p >= 0.5 else -z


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
        return NormalDist(self._mu * other, self._sigma * abs(other))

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
