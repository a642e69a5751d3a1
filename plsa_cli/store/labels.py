"""Give a model's file new labels, and leave the rest of it as it is."""

import shutil
import zipfile
import zlib
from typing import BinaryIO

import numpy as np

from plsa_cli.data.model import Model
from plsa_cli.runtime.errors import PlsaError
from plsa_cli.store.archive import string_array
from plsa_cli.store.models import label_drift_array


def write_relabelled(stream: BinaryIO, source: str, model: Model) -> None:
    """Copy every other member of `source` byte for byte, whether or not this release knows it."""
    labels = string_array([label or "" for label in model.labels], "label")[:]
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(stream, "w") as new:
        # Another tool's `labels` may well be those of its documents.
        changed = {"labels.npy" if "format_version.npy" in old.namelist() else "topic_labels.npy": labels}
        if "label_drift.npy" in old.namelist():
            changed["label_drift.npy"] = label_drift_array(model)
        for info in (info for info in old.infolist() if info.filename not in changed):
            copy = zipfile.ZipInfo(info.filename, info.date_time)
            copy.compress_type = info.compress_type
            try:
                with old.open(info) as member, new.open(copy, "w", force_zip64=True) as target:
                    shutil.copyfileobj(member, target)
            except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
                raise PlsaError(f"{source}: not a valid file: {info.filename} is damaged or cut short.") from error
        for name, array in changed.items():
            with new.open(name, "w", force_zip64=True) as target:
                np.lib.format.write_array(target, array, allow_pickle=False)
