"""Files in and out: characters, tasks and exports."""
