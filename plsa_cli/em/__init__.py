"""The mathematics of fitting. Nothing here opens a file or starts a thread."""
