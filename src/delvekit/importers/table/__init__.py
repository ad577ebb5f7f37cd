"""Creatures and items in spreadsheets."""

from delvekit.importers.table.exporting import export_table
from delvekit.importers.table.importing import import_table

__all__ = ["export_table", "import_table"]
