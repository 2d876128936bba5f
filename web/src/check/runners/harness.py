"""Runs one program again and again in Pyodide, each time as if in a fresh process."""

import atexit
import builtins
import errno
import gc
import linecache
import os
import sys
import threading
import traceback
import types
from collections.abc import Callable
from contextlib import suppress

STREAMS = [("stdin", "r"), ("stdout", "w"), ("stderr", "w")]
UNSUPPORTED = (errno.ENOSYS, errno.ENOTSUP, errno.ENODEV)
BUILTINS = dict(vars(builtins))
code: types.CodeType
# A browser has no threads. Judges' users start one only for its larger stack.
threading.Thread.start = threading.Thread.run  # type: ignore[method-assign]
threading.Thread.join = lambda *_: None  # type: ignore[method-assign]
threading.stack_size = lambda *_: 0


def prepare(source: str) -> str:
    """Returns the program's syntax error, if it has one."""
    global code
    linecache.cache["main.py"] = (len(source), None, source.splitlines(True), "main.py")
    for name, _ in STREAMS:
        os.unlink(f"/dev/{name}")
        os.symlink(f"/tmp/{name}", f"/dev/{name}")
    try:
        code = compile(source, "main.py", "exec")
    except (SyntaxError, ValueError) as error:
        return "".join(traceback.format_exception_only(error))
    return ""


def open_streams() -> None:
    # A program may have closed any of the three, and a new file would take its number.
    for descriptor, (name, mode) in enumerate(STREAMS):
        flags = os.O_RDONLY if mode == "r" else os.O_WRONLY | os.O_CREAT | os.O_TRUNC | os.O_APPEND
        opened = os.open(f"/tmp/{name}", flags)
        if opened != descriptor:
            os.dup2(opened, descriptor)
            os.close(opened)
    for descriptor, (name, mode) in enumerate(STREAMS):
        stream = os.fdopen(descriptor, mode, encoding="utf-8", closefd=False)
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)


def execute(main: types.ModuleType) -> tuple[str, str]:
    try:
        exec(code, vars(main))  # noqa: S102
    except SystemExit as stop:
        if stop.code:
            return "crashed", str(stop.code if isinstance(stop.code, int) else 1)
    except KeyboardInterrupt:
        return "slow", ""
    except ModuleNotFoundError as error:
        return "lacks", str(error.name)
    except BaseException as error:  # noqa: BLE001
        if isinstance(error, OSError) and error.errno in UNSUPPORTED:
            return "lacks-system-call", ""
        frames = error.__traceback__ and error.__traceback__.tb_next
        said = traceback.format_exception(type(error), error, frames, limit=-20)
        with suppress(OSError):
            os.write(2, "".join(said).encode())
        return "exhausted" if isinstance(error, MemoryError) else "crashed", "1"
    return "finished", ""


def run(stop_clock: Callable[[], None]) -> tuple[str, str]:
    """Returns how it ended, and its exit status or what it lacks. Its three streams are files in /tmp."""
    open_streams()
    first_output = sys.stdout
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    main.__file__ = "main.py"
    sys.setrecursionlimit(1000)
    ending = execute(main)
    stop_clock()
    atexit._run_exitfuncs()
    atexit._clear()
    for stream in first_output, sys.stdout, sys.stderr:
        with suppress(AttributeError, OSError, ValueError):
            stream.flush()
    # A file that the program left open is flushed as it goes.
    vars(main).clear()
    vars(builtins).update(BUILTINS)
    gc.enable()
    gc.collect()
    return ending


# What exists by now is never garbage, and looking through it would take longer than most runs.
gc.freeze()
