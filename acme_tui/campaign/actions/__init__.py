"""One function for each thing a referee does. Each takes a `Draft`, and refuses or logs."""
