"""What users store and send by id: maps, charts, rulesets, planet tables and planets."""
