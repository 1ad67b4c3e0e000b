"""The sizes that Gravline accepts. These are not game numbers; those are in the documents."""

BODY_BYTES = 2 * 1024 * 1024
MAP_SIDE = 200
MAP_TEXT_BYTES = 1_900_000  # spelled out, so that a fetched map always fits in a request
COORDINATE = 100_000
KEYS_PER_HEX = 8
NAME_LENGTH = 100
ID_LENGTH = 64
SEED_LENGTH = 200
VALUE = 99
META_BYTES = 1024
META_DEPTH = 8
TEXT_LENGTH = 2000
PLANETS_PER_ROLL = 1000
TILES = 25  # along one side of a composed map
TURNS = 10_000
UNITS = 500
SIDES = 8
EVENTS = 50_000
ENTRY_BYTES = 8 * 1024 * 1024  # one command with all its events
ENTRY_CONTAINERS = 500_000  # its lists and objects, in an import
LOG_BYTES = 80 * 1024 * 1024
EXPORT_BYTES = 100 * 1024 * 1024  # the largest log, its last command and its documents
PAGE = 200
WAIT_S = 25
IDEMPOTENCY_DAYS = 7
