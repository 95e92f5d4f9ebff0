"""Numba where it is installed. Without it the same code runs as plain Python, as in the tests."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

try:
    import numba
except ImportError:
    numba = None

_Function = TypeVar("_Function", bound=Callable[..., Any])


def compiled(function: _Function) -> _Function:
    """Compiled code allocates nothing, so it can do without Numba's costly reference counts."""
    if numba is None:
        return function
    return cast(_Function, numba.njit(fastmath=True, error_model="numpy", _nrt=False)(function))
