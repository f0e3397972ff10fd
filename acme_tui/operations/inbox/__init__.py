"""What waits between sessions: messages, and players' proposals."""
