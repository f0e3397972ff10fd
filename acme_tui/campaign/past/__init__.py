"""Reading history: searching it, wording it, and what later entries say of earlier ones."""
