"""Where things stand: what follows from the records and the clock."""
