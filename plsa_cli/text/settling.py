"""Settle the options for words against what a model or a saved corpus remembers. None is ignored."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

from plsa_cli.data.model import Model
from plsa_cli.data.text_options import DEFAULT_STRIP, FILTERS, RULES, TextOptions, Tokenisation
from plsa_cli.runtime.errors import UsageError, flag
from plsa_cli.text.filters import usual_min_df
from plsa_cli.text.languages import language_code
from plsa_cli.text.word_lists import read_own_words, with_own_words

# Once text has been counted in one way, these cannot change.
FIXED = ("language", "min_length", "keep_numbers", "stem", "phrases", "strip")


def remembered(model: Model) -> Tokenisation:
    """A model's tokenisation. One of format version 1 has its filters only among the options that were typed."""
    tokenisation = model.tokenisation or Tokenisation(from_counts=True)
    if tokenisation.n_documents:
        return tokenisation
    words = (model.record and model.record.options) or []
    pairs = dict(pairwise(words))
    typed = TextOptions.among({name: pairs.get(flag(name)) for name in FILTERS})
    n_documents = len(model.training.ids) if model.training else 0
    if not tokenisation.from_counts:
        tokenisation = replace(tokenisation, min_df=str(usual_min_df(n_documents)), default_filters=FILTERS)
    return with_filters(replace(tokenisation, n_documents=n_documents, with_phrases="--phrases" in words), typed)


def with_filters(tokenisation: Tokenisation, options: TextOptions) -> Tokenisation:
    """The filters that are given replace those that are remembered."""
    typed = _typed_filters(options)
    if typed.get("max_df", tokenisation.max_df) != tokenisation.max_df:
        tokenisation = replace(tokenisation, common_words=())
    defaults = tuple(name for name in tokenisation.default_filters if name not in typed)
    return replace(tokenisation, **typed, default_filters=defaults)


def for_text(options: TextOptions, earlier: Model | None) -> Tokenisation:
    """All that can be known before the text is read."""
    tokenisation = remembered(earlier) if earlier else Tokenisation(from_counts=True)
    if tokenisation.from_counts:
        tokenisation = replace(
            tokenisation,
            from_counts=False,
            rules=RULES,
            stem=options.stem,
            with_phrases=options.phrases,
            strip=DEFAULT_STRIP if options.strip is None else options.strip,
            min_length=options.min_length or tokenisation.min_length,
            keep_numbers=options.keep_numbers,
            default_filters=tuple(name for name in FILTERS if not getattr(tokenisation, name)),
        )
    elif name := contradiction(options, tokenisation, FIXED):
        raise UsageError(
            f"{flag(name)} is not as it was for the earlier model, whose words must keep their meaning. "
            "Leave it out, or fit a new model without --from."
        )
    if options.chunk_words is not None:
        tokenisation = replace(tokenisation, chunk_words=options.chunk_words)
    return with_filters(tokenisation, options)


def check_against_model(options: TextOptions, model: Model) -> None:
    """A script may pass one set of options to every command, so those that agree with the model are accepted."""
    if replace(options, chunk_words=None) == TextOptions():
        return
    tokenisation = remembered(model)
    # Of a model of format version 1, only the options that were typed for the fit itself are known.
    is_old = model.record is not None and model.record.release is None
    unknown = [name for name in FILTERS if is_old and flag(name) not in _typed(model)]
    name = contradiction(options, tokenisation, (*FIXED, *(name for name in FILTERS if name not in unknown)))
    own = read_own_words(options)
    for keyword, part in (("stop_words", "stop"), ("drop_words", "drop"), ("keep_words", "keep")):
        alone = own._replace(**{"stop": None, "drop": [], "keep": [], part: getattr(own, part)})
        changed = with_own_words(tokenisation, alone)
        is_same = set(changed.stop_words) ^ set(tokenisation.stop_words) <= set(tokenisation.drop_words) - set(own.keep)
        is_same &= set(changed.drop_words) == set(tokenisation.drop_words)
        is_same &= set(changed.keep_words).difference(tokenisation.keep_words) <= set(model.vocabulary)
        name = name or (None if is_same else keyword)
    if name and not (model.tokenisation is None and flag(name) in _typed(model)):
        raise UsageError(
            f"{flag(name)} is not as it was when the model was fitted, and a model reads all text in one way. "
            "Leave it out, or pass it to `plsa fit`."
        )


def contradiction(options: TextOptions, tokenisation: Tokenisation, names: tuple[str, ...]) -> str | None:
    """The first of the options `names` that is given, and is not what `tokenisation` has."""
    given = {name: getattr(options, name) for name in names} | _typed_filters(options)
    given["language"] = set(map(language_code, options.language)) or None
    held = vars(tokenisation) | {"language": set(tokenisation.languages), "phrases": tokenisation.counts_phrases}
    return next((n for n in names if given[n] is not None and given[n] is not False and given[n] != held[n]), None)


def _typed_filters(options: TextOptions) -> dict[str, Any]:
    typed = {name: getattr(options, name) for name in FILTERS}
    return {name: value if isinstance(value, int) else str(value) for name, value in typed.items() if value is not None}


def _typed(model: Model) -> list[str]:
    return (model.record and model.record.options) or []
