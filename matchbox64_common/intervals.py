"""How far a sample's figure may be from the truth."""

import math

_Z_95 = 1.959964


def wilson_interval(share: float, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval for a chance, given the share of the trials in which it came about."""
    spread = _Z_95**2 / trials
    margin = math.sqrt(spread * share * (1 - share) + spread**2 / 4)
    low, high = ((share + spread / 2 + way * margin) / (1 + spread) for way in (-1, 1))
    return min(max(low, 0.0), share), max(min(high, 1.0), share)
