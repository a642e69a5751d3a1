"""What the process may use, and how it speaks to its caller: threads, memory, disk, errors and notes."""
