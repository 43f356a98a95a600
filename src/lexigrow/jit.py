"""The one decorator that compiles kernels, and where their machine code is kept."""

import hashlib
import inspect
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numba
import numpy as np
import platformdirs
from numba.core import event
from numpy.typing import NDArray

from lexigrow import progress

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile `function` on its first call. It releases the GIL, so threads can run kernels side by side.

    Kernels live in files named ``*kernels.py``, and call only kernels of their own folder.
    """
    compiled = numba.njit(function, nogil=True, error_model="numpy", no_cfunc_wrapper=True)
    # Numba reads this setting when caching is enabled, and it is the user's for all other code.
    users_setting = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = _cache_folder(Path(inspect.getfile(function)).parent)
    with suppress(RuntimeError):  # nowhere is writable, so each process compiles for itself
        compiled.enable_caching()
    numba.config.CACHE_DIR = users_setting
    return compiled


def helper(function: Function) -> Function:
    """A small kernel that only other kernels call, compiled into them.

    It may not allocate or return arrays. In return, passing it arrays costs no reference counting.
    """
    return numba.njit(
        function,
        error_model="numpy",
        forceinline=True,
        no_cfunc_wrapper=True,
        no_cpython_wrapper=True,
        _nrt=False,
    )


@numba.njit(no_cfunc_wrapper=True, no_cpython_wrapper=True)  # type: ignore[untyped-decorator]
def enlarged(array: NDArray[Any], needed: int) -> NDArray[Any]:
    """For kernels: a copy of `array` with at least `needed` items, of which the new ones are not yet set."""
    larger = np.empty(2 * needed, array.dtype)
    for index in range(len(array)):
        larger[index] = array[index]
    return larger


@cache
def _cache_folder(package: Path) -> str:
    """A folder named after the package's kernels: Numba alone misses edits to a callee in another file."""
    sources = b"".join(file.read_bytes() for file in [Path(__file__), *sorted(package.glob("*kernels.py"))])
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_path("lexigrow") / "kernels"
    return str(Path(root, hashlib.sha256(sources).hexdigest()[:16]))


class _CompilationNotice(event.Listener):  # type: ignore[misc]
    def on_start(self, compilation: event.Event) -> None:
        if compilation.data["dispatcher"].py_func.__module__.startswith("lexigrow."):
            progress.note("Compiling for this computer. That happens once, and takes up to half a minute.")

    def on_end(self, compilation: event.Event) -> None:
        pass


event.register("numba:compile", _CompilationNotice())
