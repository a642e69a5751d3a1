"""The command line: the only package that knows Click and rich, or prints. It uses the library through `api`."""
