"""The member `analysis` of a model or corpus: how text becomes words."""

import re
from dataclasses import asdict, fields
from typing import Any

from plsa_cli.data.text_options import RULES, STRIP_PARTS, Tokenisation
from plsa_cli.runtime.disk import Array
from plsa_cli.runtime.errors import PlsaError
from plsa_cli.store.archive import Archive, record_array

_HASH = re.compile(r"[0-7]?[0-9a-f]{1,15}")
_LIMIT = re.compile(r"\d{0,18}|100%|\d\d?(?:\.\d+)?(?:e-\d+)?%")


def read_tokenisation(archive: Archive) -> Tokenisation | None:
    if "analysis" not in archive:
        return None
    record = archive.record("analysis")
    values: dict[str, Any] = {}
    for field in fields(Tokenisation):
        value = record.get(field.name, field.default)
        if isinstance(value, list) and all(isinstance(item, str) for item in value):
            value = tuple(value)
        if type(value) is not type(field.default) or (isinstance(value, int) and not 0 <= value < 2**31):
            raise archive.damaged(f"its text setting {field.name} is not valid")
        values[field.name] = value
    tokenisation = Tokenisation(**values)
    paired = all(phrase.count(" ") == 1 for phrase in tokenisation.phrases)
    paired &= all(len(pair.split()) == 2 for pair in tokenisation.joined)
    hashed = all(_HASH.fullmatch(key) for key in tokenisation.boilerplate)
    if tokenisation.rules > RULES:
        raise PlsaError(f"{archive.name}: its words were cut by a later release of plsa. Upgrade to read it.")
    limited = all(_LIMIT.fullmatch(limit) for limit in (tokenisation.min_df, tokenisation.max_df))
    if not (tokenisation.languages and paired and hashed and limited and set(tokenisation.strip) <= set(STRIP_PARTS)):
        raise archive.damaged("its text settings are not valid")
    return tokenisation


def tokenisation_array(tokenisation: Tokenisation | None) -> Array | None:
    return None if tokenisation is None else record_array(asdict(tokenisation))
