"""Notes and progress. The library never prints: it tells a listener, which by default is the logger `plsa_cli`."""

from plsa_cli.runtime.errors import for_python


class Listener:
    def note(self, message: str) -> None:
        import logging

        logging.getLogger("plsa_cli").info("%s", for_python(message))

    def progress(self, task: str, state: str) -> None:
        """Called often while a long task runs."""


_listener = Listener()


def set_listener(listener: Listener) -> Listener:
    """Like logging's handlers, it serves the whole process. Returns the one that it replaces."""
    global _listener
    previous, _listener = _listener, listener
    return previous


def notify(message: str) -> None:
    _listener.note(message)


def progress(task: str, state: str) -> None:
    _listener.progress(task, state)
