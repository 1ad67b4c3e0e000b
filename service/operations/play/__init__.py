"""Games, battles and campaigns: what each adds to the shared log."""
