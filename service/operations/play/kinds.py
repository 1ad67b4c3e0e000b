"""Every kind of play that runs on the shared log."""

from collections.abc import Mapping
from typing import Any

from service.operations.logs.kind import Kind
from service.operations.play.battles import BATTLE
from service.operations.play.campaigns import CAMPAIGN
from service.operations.play.games import GAME

_ALL: tuple[Kind[Any], ...] = (GAME, BATTLE, CAMPAIGN)
KINDS: Mapping[str, Kind[Any]] = {kind.name: kind for kind in _ALL}
