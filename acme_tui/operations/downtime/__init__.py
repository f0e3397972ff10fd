"""What fills the time between adventures: activities, wounds and reminders."""
