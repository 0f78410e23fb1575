"""Users' files as bytes, text and rows."""

from lexcontrast.files.reading import (
    StrPath,
    codec_name,
    content_suffix,
    decode,
    is_compressed,
    naming_read_faults,
    read_bytes,
    read_text,
)
from lexcontrast.files.writing import (
    check_writable,
    is_same_file,
    write_bytes,
    write_text,
)

__all__ = [
    "StrPath",
    "check_writable",
    "codec_name",
    "content_suffix",
    "decode",
    "is_compressed",
    "is_same_file",
    "naming_read_faults",
    "read_bytes",
    "read_text",
    "write_bytes",
    "write_text",
]
