"""The shapes of a campaign: its set-up, commands, events and view."""
