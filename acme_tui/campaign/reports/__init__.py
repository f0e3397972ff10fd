"""What is handed out: the commands' JSON objects, recaps, ledgers and statistics."""
