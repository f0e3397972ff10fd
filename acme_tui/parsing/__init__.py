"""What people type, read as values: profiles, dates, dice and sheets."""
