"""The rows of a Parquet file."""

from collections.abc import Iterator
from typing import Any

from plsa_cli.runtime.errors import PlsaError
from plsa_cli.sources.files import BLOCK_BYTES, File, import_extra, open_bytes
from plsa_cli.sources.tables.records import Record, as_record

# One stored text may stand for all the rows of a batch, so larger batches, though quicker, could unpack to too much.
BATCH_ROWS = 256
BATCH_GROWTH = 4


def parquet_records(file: File) -> Iterator[Record]:
    arrow, parquet = import_extra("pyarrow", "parquet", file), import_extra("pyarrow.parquet", "parquet", file)
    with open_bytes(file) as stream:
        try:
            table = parquet.ParquetFile(stream)
            schema = arrow.schema(field.with_type(_in_microseconds(field.type, arrow)) for field in table.schema_arrow)
            for number in range(table.num_row_groups):
                group = table.metadata.row_group(number)
                row_bytes = group.total_byte_size // max(group.num_rows, 1) + 1
                file.check_room("an unpacked row", row_bytes, BATCH_GROWTH)
                for batch in table.iter_batches(min(BATCH_ROWS, 1 + BLOCK_BYTES // row_bytes), [number]):
                    file.check_room("an unpacked batch of rows", batch.nbytes, BATCH_GROWTH)
                    rows = batch if batch.schema == schema else batch.cast(schema, safe=False)
                    yield from map(as_record, rows.to_pylist())
        except (arrow.ArrowException, OSError, ValueError) as error:
            raise PlsaError(f"{file.name}: not a Parquet file, or it is damaged.") from error


def _in_microseconds(kind: Any, arrow: Any) -> Any:
    """Python's times hold nothing finer."""
    types = arrow.types
    if types.is_struct(kind):
        return arrow.struct([field.with_type(_in_microseconds(field.type, arrow)) for field in kind])
    if types.is_list(kind):
        return arrow.list_(kind.value_field.with_type(_in_microseconds(kind.value_type, arrow)))
    if getattr(kind, "unit", None) != "ns":
        return kind
    if types.is_timestamp(kind):
        return arrow.timestamp("us", kind.tz)
    return arrow.duration("us") if types.is_duration(kind) else arrow.time64("us")
