"""The `plsa` process."""

import gc
import os
import signal
import sys


def main() -> None:
    # The core holds BLAS to one thread anyway; said this early, NumPy does not even start the others.
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["VECLIB_MAXIMUM_THREADS"] = "1"
    # Reading makes millions of small objects and no cycles, so collections would only cost time.
    gc.set_threshold(200_000, 50, 100)
    # Freeing one large block teaches glibc to keep such memory, and not to fault it in again for each array.
    bytes(31 << 20)
    # A closed standard stream leads nowhere, or the first file to be opened would take its place.
    for name in "stdin", "stdout", "stderr":
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "r" if name == "stdin" else "w"))  # noqa: SIM115
    # As an exception, so that half-written files are removed.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        from plsa_cli.cli.app import cli

        cli(prog_name="plsa")
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()
