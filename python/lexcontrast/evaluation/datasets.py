"""Moved to `files.downloads`."""

from lexcontrast.files.downloads import data_file

__all__ = ["data_file"]
