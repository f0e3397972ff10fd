"""Text in and out, in the forms referees write."""
