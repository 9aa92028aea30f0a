"""Real text: reading it, training on it quickly, and scoring the vectors."""
