"""Campaigns, as the log runs them."""

from collections.abc import Sequence
from dataclasses import dataclass

import msgspec
from msgspec.structs import asdict, replace

from service.errors import Forbidden, Invalid, NotNow, require_distinct
from service.json_values import Json, as_json
from service.rules.campaign import commands, events, fights, planets
from service.rules.campaign.draft import Draft, ReadPlanet
from service.rules.campaign.state import MOST_UNDO, Campaign, Faction, FactionOrders, UndoPoint
from service.rules.chat import clipped, counted, listed, plain
from service.rules.dice import Streams
from service.rules.editions import SECOND
from service.rules.log import (
    FINISHED,
    REFEREE,
    Actor,
    Event,
    Order,
    Rules,
    Standing,
    Timeout,
    with_own_meta,
)
from service.rules.planet.table import PlanetTable
from service.rules.soundness import require

_NOT_BEGUN = Campaign("", {}, {})


@dataclass(frozen=True)
class CampaignRules(Rules[Campaign]):
    table: PlanetTable
    read_planet: ReadPlanet
    state_type = Campaign

    def begin(self, setup: Json, dice: Streams) -> Sequence[Event]:
        given, orders = setup["factions"], FactionOrders(**setup.get("faction_orders", {}))
        require_distinct("faction", ((f"/factions/{i}/id", f["id"]) for i, f in enumerate(given)))
        factions = [Faction(f["id"], f.get("name", f["id"]), meta=f.get("meta")) for f in given]
        for i, faction in enumerate(factions if setup["edition"] >= SECOND else ()):
            faction.require_own_name(factions[:i], f"/factions/{i}/name")
        text = f"{plain(setup['name'])} begins, with {listed([plain(f.name) for f in factions])}."
        draft = Draft(_NOT_BEGUN, self.table, self.read_planet, dice)
        draft.tell(events.CampaignStarted(setup["name"], factions, orders, setup["edition"]), text)
        for each in given:
            if each["balance"]:
                draft.enter(events.Entry("granted", each["id"], each["balance"]), "starting funds")
        return draft.told

    def decide(
        self, state: Campaign, order: Order[commands.RecordedCommand | Timeout], dice: Streams
    ) -> Sequence[Event]:
        command = order.command
        if state.finished and not isinstance(command, fights.EndFight):
            raise NotNow("The campaign is over.", code="finished")
        if order.actor != REFEREE and not isinstance(command, commands.FactionCommand):
            raise Forbidden("Only the referee may do this.")
        if isinstance(command, Timeout):  # a file being verified may claim one
            raise Invalid("A campaign has no command 'timeout'.", pointer="/type")
        draft = Draft(state, self.table, self.read_planet, dice, order.actor.side)
        command.carry_out(draft)
        return draft.told

    def evolve(self, state: Campaign | None, event: Event) -> Campaign:
        kind = events.Entry if event.type in events.LEDGER_EVENTS else events.CampaignEvent
        happened = msgspec.convert(event.facts | {"type": event.type}, kind)
        if (state is None) != isinstance(happened, events.CampaignStarted):
            raise ValueError("`campaign_started` comes first, and only once")
        return events.evolve(state or _NOT_BEGUN, happened)

    def conclude(self, before: Campaign, after: Campaign, happened: Sequence[Event]) -> Campaign:
        """Record how to undo a command. `evolve` cannot: it sees one event, not all of them."""
        if not happened or any(event.type in events.NOT_UNDONE for event in happened):
            return after
        main = next((e for e in happened if e.type not in events.LEDGER_EVENTS), happened[0])
        had = {id: faction.balance for id, faction in before.factions.items()}
        amounts = {id: faction.balance - had.get(id, 0) for id, faction in after.factions.items()}
        changed = [id for id, held in after.planets.items() if before.planets.get(id) is not held]
        subject = main.facts.get("id") or main.facts.get("faction", "")
        edits_faction = main.type in ("faction_edited", "faction_retired")
        step = UndoPoint(
            main.type,
            subject,
            before.turn,
            {id: amount for id, amount in amounts.items() if amount},
            {id: before.planets.get(id) for id in changed},
            {subject: before.factions[subject]} if edits_faction else {},
        )
        return replace(after, steps=(*after.steps, step)[-MOST_UNDO:])

    def check(self, state: Campaign) -> None:
        """As it stands, and as each undo would leave it."""
        state.require_sound()
        for step in state.steps[-1:]:
            paid = step.amounts.keys() <= state.factions.keys()
            require("a command to undo", step.event in commands.TAKEN_BACK, paid)
            self.check(state.undone())

    def events_to_come(self, state: Campaign) -> int:
        """To settle each open fight: an end, a payment a side and a planet."""
        return sum(len(fight.sides) + 2 for fight in state.open_fights())

    def on_import(self, state: Campaign, now: int) -> Sequence[fights.EndFight]:
        """Call off the open fights: their results go to the original campaign, never to a copy."""
        return [fights.EndFight(fight.id, "called_off") for fight in state.open_fights()]

    def standing(self, state: Campaign, actor: Actor = REFEREE) -> Standing:
        status = FINISHED if state.finished else "playing"
        return Standing(tuple(state.factions), status, state.turn)

    def view(self, state: Campaign, actor: Actor) -> Json:
        factions = []
        lines = [f"{plain(state.name)}, {'over' if state.finished else f'turn {state.turn}'}."]
        for id, faction in state.factions.items():
            income, held = state.income(id), counted(len(state.held_by(id)), "planet")
            factions.append(with_own_meta(asdict(faction), id, actor) | {"income": income})
            books = f"{faction.balance} GU, {income:+} a turn from {held}"
            lines.append(f"{plain(faction.name)}: {'retired' if faction.retired else books}.")
        lines += [fights.summary(state, fight) for fight in state.open_fights()]
        kept = {id: held for id, held in state.planets.items() if not held.removed}
        can_undo = actor == REFEREE and bool(state.steps)
        return {
            "name": state.name,
            "turn": state.turn,
            "faction_orders": as_json(state.faction_orders),
            "can_undo": can_undo,
            "undoes": commands.last_step(state) if can_undo else None,
            "factions": factions,
            "planets": [planets.report(id, held) for id, held in kept.items()],
            "fights": [fights.report(state, fight) for fight in state.fights.values()],
            "text": clipped("\n".join(lines)),
        }

    def receipt(self, state: Campaign, actor: Actor) -> Json:
        return {"balances": {id: faction.balance for id, faction in state.factions.items()}}
