"""Finding, storing and importing charts, maps, rulesets, planets and scenarios."""
