"""Each method's route."""

from plsa_cli.em.loop import Route
from plsa_cli.settings import FitSettings

RAMP = 24
MOMENTUM = 0.95


def route_for(settings: FitSettings) -> Route:
    textbook = settings.method == "em"
    max_iter = settings.max_iter or (1000 if textbook else 300)
    tol = settings.tol if settings.tol is not None else 5e-5 if textbook else 3e-4
    if textbook:
        return Route(max_iter, tol)
    return Route(max_iter, tol, min(RAMP, max_iter * 3 // 4), MOMENTUM)
