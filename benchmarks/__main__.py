"""Run every benchmark, or those named, and print the tables of docs/performance.md."""

import sys
from collections.abc import Callable

from benchmarks import classroom, command, library, marking, notebook, page, startup, tables

BENCHMARKS: dict[str, Callable[[], None]] = {
    "startup": startup.main,
    "classroom": classroom.main,
    "page": page.features,
    "regions": page.regions,
    "memory": page.memory,
    "notebook": notebook.main,
    "marking": marking.main,
    "library": library.main,
    "tables": tables.main,
    "command": command.main,
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - BENCHMARKS.keys():
        sys.exit(f"No benchmark is called {', '.join(sorted(unknown))}. Choose from {', '.join(BENCHMARKS)}.")
    for name in sys.argv[1:] or BENCHMARKS:
        BENCHMARKS[name]()
        print(flush=True)
