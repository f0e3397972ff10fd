"""One typed, named operation for each thing that someone does."""
