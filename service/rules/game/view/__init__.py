"""What one caller knows, and all that follows from that alone. Nothing here imports the state."""
