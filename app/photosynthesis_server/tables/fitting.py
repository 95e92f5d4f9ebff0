"""The option `minutes`: a length and a clock that fit the people at the table into 45 minutes."""

from collections.abc import Iterable
from dataclasses import replace

from .options import Live, Options

# By the number of people: the longest game that is likely to fit, and each one's bank in minutes.
# With the increments, the clocks add up to just under 45 minutes. Bots take next to no time.
_FITS = {2: (4, 13), 3: (3, 8), 4: (2, 6)}
_INCREMENT = 20


def fitted(options: Options, guests: Iterable[str | None]) -> Options:
    """`guests` are the seats' owners. A host who is alone waits for at least one more."""
    if options.minutes is None:
        return options
    revolutions, bank = _FITS[max(2, sum(guest is not None for guest in guests))]
    rules = replace(options.rules, revolutions=revolutions)
    return replace(options, rules=rules, pace=Live("live", bank * 60, _INCREMENT))
