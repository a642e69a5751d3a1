"""Folders, files, tables and count matrices become documents or counts."""
