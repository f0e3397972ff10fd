"""The chronicle: one web page that needs nothing else, drawn from the app's own reports."""
