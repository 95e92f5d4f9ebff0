"""The parts of one process, and what the features have declared."""

import inspect
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

_T = TypeVar("_T")

# What a feature's `declare` gives: routers, and hooks such as a `Job` or an `Effect`.
Declaration = Iterator[object]


class Declared:
    """A kind of hook is a class beside the code that calls it. That code finds them here."""

    def __init__(self) -> None:
        self._by_kind: dict[type, list[Any]] = defaultdict(list)

    def add(self, declaration: Iterable[object]) -> None:
        for hook in declaration:
            self._by_kind[type(hook)].append(hook)

    def of(self, kind: type[_T]) -> Sequence[_T]:
        """In the order of the features. It is complete only once all parts have been made."""
        return self._by_kind[kind]


class Parts:
    """One object of each class, made when it is first asked for."""

    def __init__(self, given: Mapping[object, object]) -> None:
        self._made: dict[object, Any] = dict(given)

    def __getitem__(self, kind: type[_T]) -> _T:
        if kind not in self._made:
            self._made[kind] = self.call(kind)
        part: _T = self._made[kind]
        return part

    def call(self, function: Callable[..., _T]) -> _T:
        """Each parameter is given the part that its annotation names."""
        parameters = inspect.signature(function).parameters.values()
        return function(*(self[parameter.annotation] for parameter in parameters))
