"""From a corpus to a model: starts, restarts and stages, on any back end."""
