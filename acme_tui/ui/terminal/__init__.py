"""The terminal: keys in, changed cells out. Only this package uses Textual's private names."""
