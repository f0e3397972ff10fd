"""Three kinds of dialog: a form, a list to choose from, and pages to read."""
