"""The players' view, built up from named fields: what is new stays hidden until it is named."""
