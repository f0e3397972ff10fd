"""What is handed out: the commands' JSON objects, ledgers and statistics."""
