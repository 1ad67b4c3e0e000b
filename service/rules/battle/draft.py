"""A battle as one command finds it, and the events that the command leads to."""

from dataclasses import dataclass, field

from service.errors import Forbidden, NotNow
from service.json_values import as_json
from service.rules.battle import events
from service.rules.battle.state import Battle, BattleUnit, Unit
from service.rules.chat import clipped
from service.rules.dice import Streams
from service.rules.log import Actor, Event, public_event
from service.rules.planet.world import World


@dataclass
class Draft:
    world: World
    battle: Battle  # as it was before the command
    actor: Actor
    dice: Streams
    told: list[Event] = field(default_factory=list)

    def tell(self, happened: events.BattleEvent, text: str) -> None:
        facts = as_json(happened)
        shown = {name: value for name, value in facts.items() if name not in events.UNSHOWN}
        if isinstance(happened, events.Striking):
            facts["text"] = clipped(text)
        if isinstance(happened, events.CommandEvent):
            facts["by"] = str(self.actor)
        self.told.append(public_event(facts, text, shown))

    def require_own(self, unit: BattleUnit) -> None:
        if not self.actor.acts_for(unit.side):
            raise Forbidden(f"{unit.label} is another side's. Its side or the referee can do this.")

    def active_unit(self, id: str, *, own: bool = True) -> Unit:
        unit = self.battle.unit(id)
        if own:
            self.require_own(unit)
        if (status := self.battle.statuses()[id]) != "active":
            raise NotNow(f"{unit.label} is {status}, and takes no part.", code="unit_out_of_play")
        return unit
