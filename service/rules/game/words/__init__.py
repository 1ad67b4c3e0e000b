"""Views, options and events as callers read them: JSON and text."""
