"""One topic a document. Its mixtures are still posterior means, which leave room for doubt and for a second topic."""

from collections.abc import Iterator

from plsa_cli.data.model import Model
from plsa_cli.fitting.methods.auto import Auto


class OneTopic(Auto):
    description = "a tempered mixture of multinomials, from surplus topics that were merged down"
    one_topic = True

    @staticmethod
    def remarks(model: Model) -> Iterator[str]:
        return iter(())


METHOD = OneTopic
