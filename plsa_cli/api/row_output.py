"""The keyword `output`, of every function that returns rows."""

import functools
import os
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

if TYPE_CHECKING:
    from plsa_cli.store.row_files import RowFile

Function = TypeVar("Function", bound=Callable[..., Any])


def row_file(output: Any, inputs: Mapping[str, Any]) -> "RowFile | None":
    """The file for a call's rows. It must not be among the paths in `inputs`, which are the call's arguments."""
    if output is None:
        return None
    from plsa_cli.store.atomic import is_same_file
    from plsa_cli.store.row_files import RowFile

    if isinstance(output, RowFile):
        return output
    sources = [one for value in inputs.values() for one in (value if isinstance(value, list | tuple) else [value])]
    paths = [os.fsdecode(one) for one in sources if isinstance(one, os.PathLike)]
    paths += [os.fsdecode(inputs["metadata"])] if inputs.get("metadata") else []
    return RowFile(
        os.fsdecode(output), lambda path: any(is_same_file(path, other) for other in paths), inputs.get("output_format")
    )


def writes_rows(function: Function) -> Function:
    """With `output`, the rows that the function returns are also written to that file."""

    @functools.wraps(function)
    def written(*arguments: Any, output: Any = None, **keywords: Any) -> Any:
        file = row_file(output, {**keywords, **{str(place): value for place, value in enumerate(arguments)}})
        rows = function(*arguments, **keywords)
        if file is not None:
            file.write([[rows] if isinstance(rows, dict) else rows])
        return rows

    return cast(Function, written)
