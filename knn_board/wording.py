"""How numbers, and lists of names, are rounded and written."""

import math


def exact(value: float) -> str:
    """The shortest text that reads back as the same number.

    >>> exact(45.0), exact(17.25), exact(-0.0), exact(1e20)
    ('45', '17.25', '0', '1e20')
    """
    return repr(float(value) + 0.0).removesuffix(".0").replace("e+", "e")


def amount(value: float) -> str:
    """A distance, weight or mean, to about three figures.

    >>> amount(0.5538), amount(0.05123), amount(3915.2), amount(2e-20)
    ('0.55', '0.051', '3915', '2e-20')
    """
    size = abs(value)
    if size == 0 or 0.1 <= size < 100:
        return f"{value:z.2f}"
    if 100 <= size < 1e12:
        return f"{value:.1f}" if size < 1000 else f"{value:.0f}"
    return f"{value:.2g}"


def round_step(least: float) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that is at least `least`."""
    power = math.floor(math.log10(least))
    return next(step for m in (1, 2, 5, 10, 20) if (step := float(f"{m}e{power}")) >= least)


def decimals_of(step: float) -> int:
    """How many decimals a multiple of a round step has; negative for tens, hundreds and so on."""
    return -math.floor(math.log10(step) + 1e-9)


def multiples(low: float, high: float, step: float) -> list[float]:
    """The multiples of a round step from `low` to `high`."""
    counts = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    return [round(count * step, decimals_of(step)) for count in counts]


def listing(words: list[str]) -> str:
    """
    >>> listing(["a", "b", "c"])
    'a, b and c'
    """
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def percentage(share: float) -> str:
    if 0 < share < 0.001:
        return "under 0.1%"
    return "over 99.9%" if 0.999 < share < 1 else f"{share:.1%}"


def never_a_formula(cell: str) -> str:
    """With an apostrophe in front, if a spreadsheet would take it for a formula."""
    return "'" + cell if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
