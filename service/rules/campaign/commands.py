"""What each campaign command leads to. There is no fog: everyone reads the same events."""

from collections.abc import Callable

import msgspec

from service.errors import Forbidden, Invalid, NotNow, require_distinct, require_known
from service.json_values import Json, as_json
from service.rules.campaign.state import MOST_GU, MOST_PLANETS, Campaign, Faction, Holding
from service.rules.chat import clipped, counted, listed, plain
from service.rules.log import EVERYONE, REFEREE, Event, Order
from service.rules.planet.rolling import Planet, planet_report, planet_text, planet_title

RollPlanet = Callable[[int, str | None, str | None], Planet]
"""Rolls the campaign's nth planet, of a given type and name if any."""


def begin(setup: Json) -> list[Event]:
    given = setup["factions"]
    require_distinct("faction", ((f"/factions/{i}/id", f["id"]) for i, f in enumerate(given)))
    factions = [Faction(f["id"], f.get("name", f["id"]), meta=f.get("meta")) for f in given]
    text = f"{plain(setup['name'])} begins, with {listed([plain(f.name) for f in factions])}."
    facts = {"name": setup["name"], "factions": msgspec.to_builtins(factions)}
    return [_event("campaign_started", facts, text)] + [
        _entry("granted", 1, faction, entry["balance"], "starting funds")
        for faction, entry in zip(factions, given, strict=True)
        if entry["balance"]
    ]


def decide(campaign: Campaign, order: Order, roll: RollPlanet) -> list[Event]:
    command = order.command
    if campaign.finished:
        raise NotNow("The campaign is over.", code="finished")
    if command["type"] == "spend":
        return [_spend(campaign, order)]
    if order.actor != REFEREE:
        raise Forbidden("A faction only spends its own GU. The referee does the rest.")
    if command["type"] == "explore":
        return [_explore(campaign, command, roll)]
    return _REFEREES[command["type"]](campaign, command)


def _explore(campaign: Campaign, command: Json, roll: RollPlanet) -> Event:
    explorer = _faction(campaign, command, "faction") if "faction" in command else None
    if len(campaign.planets) >= MOST_PLANETS:
        raise NotNow(f"A campaign holds at most {MOST_PLANETS} planets.", code="too_many_planets")
    number = len(campaign.planets) + 1
    planet, id = roll(number, command.get("planet_type"), command.get("name")), f"p{number}"
    by = explorer.id if explorer else None
    dice = [*([planet.type_roll] if planet.type_roll else []), *planet.endowment.dice]
    stored = as_json(planet)
    who = plain(explorer.name) if explorer else "A survey"
    return _event(
        "planet_explored",
        {"id": id, "faction": by, "planet": stored, "dice": dice},
        f"{who} finds planet {id}: {planet_text(planet)}",
        planet=holding_report(id, Holding(planet, by)),
    )


def _colonize(campaign: Campaign, command: Json) -> list[Event]:
    held, faction = _holding(campaign, command), _faction(campaign, command, "faction")
    if held.owner is not None:
        detail = f"{held.owner!r} already holds that planet. Use `transfer`."
        raise NotNow(detail, code="already_colonized")
    tons = held.planet.endowment.tons_per_turn
    verb = "takes over" if held.planet.colonized else "colonizes"
    text = f"{plain(faction.name)} {verb} {plain(planet_title(held.planet))}: {tons} GU a turn."
    facts = {"id": command["planet"], "owner": faction.id}
    return [_event("planet_colonized", facts, text, planet=command["planet"], faction=faction.id)]


def _transfer(campaign: Campaign, command: Json) -> list[Event]:
    held = _holding(campaign, command)
    winner = _faction(campaign, command, "to") if "to" in command else None
    if held.owner is None:
        raise NotNow("No one holds that planet. Use `colonize`.", code="not_colonized")
    if winner and winner.id == held.owner:
        raise NotNow("That faction already holds the planet.", code="already_colonized")
    text = f"{plain(campaign.factions[held.owner].name)} loses {plain(held.planet.name)}"
    text += f" to {plain(winner.name)}." if winner else ", which now pays no one."
    id, to = command["planet"], winner.id if winner else None
    facts = {"id": id, "owner": to}
    return [_event("planet_transferred", facts, text, planet=id, faction=held.owner, to=to)]


def _spend(campaign: Campaign, order: Order) -> Event:
    own = order.actor.side
    command: Json = ({} if own is None else {"faction": own}) | order.command
    if "faction" not in command:
        raise Invalid("The referee must say which `faction` spends.", pointer="/faction")
    if own not in (None, command["faction"]):
        raise Forbidden("A faction only spends its own GU.")
    faction, amount = _faction(campaign, command, "faction"), command["amount"]
    if amount > faction.balance:
        detail = f"{faction.id!r} has {faction.balance} GU, and cannot spend {amount}."
        raise NotNow(detail, code="not_enough_gu")
    return _entry("spent", campaign.turn, faction, -amount, command.get("reason"))


def _grant(campaign: Campaign, command: Json) -> list[Event]:
    faction = _faction(campaign, command, "faction")
    if faction.balance + command["amount"] > MOST_GU:
        raise NotNow(f"A grant cannot take a balance past {MOST_GU:,} GU.", code="too_much_gu")
    return [_entry("granted", campaign.turn, faction, command["amount"], command.get("reason"))]


def _end_turn(campaign: Campaign, _: Json) -> list[Event]:
    events = []
    for faction in campaign.factions.values():
        if planets := campaign.held_by(faction.id):
            terms = [{"reason": p.name, "value": p.endowment.tons_per_turn} for p in planets]
            income = campaign.income(faction.id)
            why = clipped(", ".join(f"{p.endowment.tons_per_turn} from {p.name}" for p in planets))
            events.append(_entry("income", campaign.turn, faction, income, why, terms=terms))
    text = f"Campaign turn {campaign.turn} ends."
    return [*events, _event("turn_ended", {}, text, turn=campaign.turn)]


def _end_campaign(campaign: Campaign, _: Json) -> list[Event]:
    standings = [
        f"{plain(f.name)}: {counted(len(campaign.held_by(f.id)), 'planet')}, {f.balance} GU."
        for f in campaign.factions.values()
    ]
    return [_event("campaign_ended", {}, "\n".join(["The campaign is over.", *standings]))]


_REFEREES = {
    "colonize": _colonize,
    "transfer": _transfer,
    "grant": _grant,
    "end_turn": _end_turn,
    "end_campaign": _end_campaign,
}
_VERBS = {"income": "collects", "spent": "spends", "granted": "is granted"}


def holding_report(id: str, held: Holding) -> Json:
    status = {"colonized": held.planet.colonized, "owner": held.owner}
    return {"id": id, **planet_report(held.planet), **status, "explored_by": held.explored_by}


def _entry(
    type: str, turn: int, faction: Faction, amount: int, reason: str | None, **more: object
) -> Event:
    """A line of the ledger."""
    facts, balance = {"faction": faction.id, "amount": amount}, faction.balance + amount
    sum_text = f"{faction.balance} {'-' if amount < 0 else '+'} {abs(amount)} = {balance} GU"
    text = f"{plain(faction.name)} {_VERBS[type]} {abs(amount)} GU, so has {sum_text}"
    text += f" ({plain(reason)})." if reason else "."
    return _event(type, facts, text, **facts, balance=balance, turn=turn, reason=reason, **more)


def _event(type: str, facts: Json, text: str, **shown: object) -> Event:
    return Event(type, facts, {EVERYONE: {"type": type, "text": clipped(text), **shown}})


def _faction(campaign: Campaign, command: Json, field: str) -> Faction:
    require_known("faction", command[field], campaign.factions, f"/{field}")
    return campaign.factions[command[field]]


def _holding(campaign: Campaign, command: Json) -> Holding:
    require_known("planet", command["planet"], campaign.planets, "/planet")
    return campaign.planets[command["planet"]]
