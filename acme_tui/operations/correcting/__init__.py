"""Working out what follows from voiding or correcting each kind of entry."""
