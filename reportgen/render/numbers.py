"""Numbers as a reader of one language writes them."""

import math

from babel.numbers import get_decimal_symbol, get_group_symbol

from reportgen.analysis.intervals import Estimate
from reportgen.analysis.spread import Spread

DASH = "–"
_DIGITS, _MOST_DIGITS = 3, 5


def _rounded(value: float, digits: int, most: int, ends: tuple[float, ...]) -> str:
    """Adds digits sooner than show an imperfect score as perfect, or a small one as nothing."""
    text = f"{value:.{digits}f}"
    rounded = float(text)
    if rounded not in ends or abs(value - rounded) < 1e-14:
        return text if rounded else text.lstrip("-")
    if digits < most:
        return _rounded(value, digits + 1, most, ends)
    if value > rounded:
        return f"<{rounded + 10**-most:.{most}f}"
    return f">{rounded - 10**-most:.{most}f}"


class Numbers:
    def __init__(self, language: str) -> None:
        self.decimal, self.group = get_decimal_symbol(language), get_group_symbol(language)
        self._symbols = str.maketrans({".": self.decimal, ",": self.group, "-": "−"})
        self._scores: dict[float, str] = {}

    def score(self, value: float) -> str:
        if math.isnan(value):
            return DASH
        if abs(value) >= 100:  # a ratio, in which decimals would be noise
            return self.amount(round(value))
        if value not in self._scores:
            self._scores[value] = _rounded(value, _DIGITS, _MOST_DIGITS, (0, 1, -1)).translate(self._symbols)
        return self._scores[value]

    def change(self, value: float) -> str:
        if math.isnan(value):
            return DASH
        if abs(value) < 1e-12:
            return self.score(0.0)
        if abs(value) < 0.5 * 10**-_MOST_DIGITS:
            return f"{value:+.0e}".translate(self._symbols)
        return ("+" if value > 0 else "") + self.score(value)

    def percent(self, share: float, digits: int = 1) -> str:
        if math.isnan(share):
            return DASH
        if share in (0, 1):
            digits = 0
        return _rounded(100 * share, digits, digits + 1, (0, 100)).translate(self._symbols) + "%"

    def interval(self, estimate: Estimate) -> str:
        return self.bounds(estimate.low, estimate.high)

    def bounds(self, low: float, high: float) -> str:
        """Empty if there is no interval."""
        if math.isnan(low):
            return ""
        first, last = self.score(low), self.score(high)
        if first == last and abs(high) < 100:  # rounded outwards, or it would look like no interval at all
            digits = len(first.partition(self.decimal)[2])
            ends = math.floor(low * 10**digits), math.ceil(high * 10**digits)
            first, last = (f"{end / 10**digits:.{digits}f}".translate(self._symbols) for end in ends)
        return f"{first} … {last}" if low < 0 else f"{first}{DASH}{last}"

    def spread(self, spread: Spread) -> str:
        """The mean and the standard deviation, as papers quote them."""
        mean, deviation = float(spread.mean), float(spread.deviation)
        return self.score(mean) if math.isnan(deviation) else f"{self.score(mean)} ± {self.score(deviation)}"

    def apart(self, first: float, second: float) -> tuple[str, str]:
        """With as many digits as it takes to tell them apart."""
        differing = (digits for digits in range(_DIGITS, 13) if round(first, digits) != round(second, digits))
        digits = next(differing, _DIGITS)
        one, other = (f"{value:.{digits}f}".translate(self._symbols) for value in (first, second))
        return one, other

    def amount(self, value: float) -> str:
        """A count of rows, or a total of weights."""
        size = abs(value)
        if size < 1e15 and (math.isclose(value, round(value)) or size >= 1000):
            return f"{round(value):,}".translate(self._symbols)
        if 10 <= size < 1e15:
            return f"{value:,.1f}".translate(self._symbols)
        return self.plain(value, 3)

    def brief(self, value: float, room: int) -> str:
        """An amount in about `room` characters."""
        if len(text := self.amount(value)) <= room:
            return text
        for power, suffix in [(12, "T"), (9, "G"), (6, "M"), (3, "k"), (0, "")]:
            if 999.5 > abs(scaled := value / 10**power) >= 0.9995:
                return self.plain(scaled, 3 if abs(scaled) >= 99.5 else 2) + suffix
        return self.plain(value, 1)

    def plain(self, value: float, digits: int = 6) -> str:
        return f"{value:.{digits}g}".translate(self._symbols)

    def p_value(self, value: float) -> str:
        return f"p < {self.score(0.001)}" if value < 0.001 else f"p = {self.score(value)}"
