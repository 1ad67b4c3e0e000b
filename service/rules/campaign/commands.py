"""A campaign's commands, and the events that each leads to. Docstrings go into OpenAPI."""

from collections.abc import Callable
from typing import Annotated, assert_never

from service.errors import Forbidden, Invalid, NotNow, require_distinct
from service.json_values import Json
from service.rules.campaign import events
from service.rules.campaign.events import recorded
from service.rules.campaign.state import MOST_GU, MOST_PLANETS, Campaign, Faction, Holding
from service.rules.chat import clipped, counted, listed, plain
from service.rules.declarations import About, Id, Label, Name, Typed
from service.rules.log import REFEREE, Actor, Event, Order, Timeout
from service.rules.planet.rolling import Planet, planet_report, planet_text, planet_title

RollPlanet = Callable[[int, str | None, str | None], Planet]
"""Rolls the campaign's nth planet, of a given type and name if any."""

_PlanetId = Annotated[Name, About(example="p1")]
_Amount = Annotated[int, About(least=1, most=MOST_GU)]
_VERBS = {events.Income: "collects", events.Spent: "spends", events.Granted: "is granted"}


class Explore(Typed, frozen=True):
    """Roll a new planet."""

    faction: Annotated[Id | None, About("Who finds it.")] = None
    planet_type: Annotated[Name | None, About("Skips the d100.")] = None
    name: Annotated[Label | None, About("In place of the rolled name.")] = None


class Colonize(Typed, frozen=True):
    planet: _PlanetId
    faction: Id


class Transfer(Typed, frozen=True):
    """A held planet changes hands."""

    planet: _PlanetId
    to: Annotated[
        Id | None, About("The faction that wins it. Without one, it is lost and pays no one.")
    ] = None


class Spend(Typed, frozen=True, kw_only=True):
    faction: Annotated[Id | None, About("Default: the caller's own.")] = None
    amount: _Amount
    reason: Label | None = None


class Grant(Typed, frozen=True):
    """The referee adds GU: a prize, or a spend taken back."""

    faction: Id
    amount: _Amount
    reason: Label | None = None


class EndTurn(Typed, frozen=True):
    pass


class EndCampaign(Typed, frozen=True):
    pass


CampaignCommand = Explore | Colonize | Transfer | Spend | Grant | EndTurn | EndCampaign


def begin(setup: Json) -> list[Event]:
    given = setup["factions"]
    require_distinct("faction", ((f"/factions/{i}/id", f["id"]) for i, f in enumerate(given)))
    factions = [Faction(f["id"], f.get("name", f["id"]), meta=f.get("meta")) for f in given]
    text = f"{plain(setup['name'])} begins, with {listed([plain(f.name) for f in factions])}."
    return [recorded(events.CampaignStarted(setup["name"], factions), text)] + [
        _ledger_entry(events.Granted, 1, faction, entry["balance"], "starting funds")
        for faction, entry in zip(factions, given, strict=True)
        if entry["balance"]
    ]


def decide(
    campaign: Campaign, order: Order[CampaignCommand | Timeout], roll: RollPlanet
) -> list[Event]:
    command = order.command
    if campaign.finished:
        raise NotNow("The campaign is over.", code="finished")
    if order.actor != REFEREE and not isinstance(command, Spend):
        raise Forbidden("A faction only spends its own GU. The referee does the rest.")
    match command:
        case Explore():
            return [_explore(campaign, command, roll)]
        case Colonize():
            return [_colonize(campaign, command)]
        case Transfer():
            return [_transfer(campaign, command)]
        case Spend():
            return [_spend(campaign, order.actor, command)]
        case Grant():
            return [_grant(campaign, command)]
        case EndTurn():
            return _end_turn(campaign)
        case EndCampaign():
            return [_end_campaign(campaign)]
        case Timeout():  # a campaign has no deadline, but a file being verified may claim one
            raise Invalid("A campaign has no command 'timeout'.", pointer="/type")
    assert_never(command)


def _explore(campaign: Campaign, command: Explore, roll: RollPlanet) -> Event:
    explorer = campaign.faction(command.faction) if command.faction else None
    if len(campaign.planets) >= MOST_PLANETS:
        raise NotNow(f"A campaign holds at most {MOST_PLANETS} planets.", code="too_many_planets")
    number = len(campaign.planets) + 1
    planet, id = roll(number, command.planet_type, command.name), f"p{number}"
    dice = [*([planet.type_roll] if planet.type_roll else []), *planet.endowment.dice]
    who = plain(explorer.name) if explorer else "A survey"
    return recorded(
        events.PlanetExplored(id, command.faction, planet, dice),
        f"{who} finds planet {id}: {planet_text(planet)}",
        planet=holding_report(id, Holding(planet, command.faction)),
    )


def _colonize(campaign: Campaign, command: Colonize) -> Event:
    id = command.planet
    held, faction = campaign.holding(id), campaign.faction(command.faction)
    if held.owner is not None:
        detail = f"{held.owner!r} already holds that planet. Use `transfer`."
        raise NotNow(detail, code="already_colonized")
    tons = held.planet.endowment.tons_per_turn
    verb = "takes over" if held.planet.colonized else "colonizes"
    text = f"{plain(faction.name)} {verb} {plain(planet_title(held.planet))}: {tons} GU a turn."
    return recorded(events.PlanetColonized(id, faction.id), text, planet=id, faction=faction.id)


def _transfer(campaign: Campaign, command: Transfer) -> Event:
    id, to = command.planet, command.to
    held, winner = campaign.holding(id), campaign.faction(to, "/to") if to else None
    if held.owner is None:
        raise NotNow("No one holds that planet. Use `colonize`.", code="not_colonized")
    if to == held.owner:
        raise NotNow("That faction already holds the planet.", code="already_colonized")
    text = f"{plain(campaign.factions[held.owner].name)} loses {plain(held.planet.name)}"
    text += f" to {plain(winner.name)}." if winner else ", which now pays no one."
    return recorded(events.PlanetTransferred(id, to), text, planet=id, faction=held.owner, to=to)


def _spend(campaign: Campaign, actor: Actor, command: Spend) -> Event:
    id = command.faction or actor.side
    if id is None:
        raise Invalid("The referee must say which `faction` spends.", pointer="/faction")
    if actor.side not in (None, id):
        raise Forbidden("A faction only spends its own GU.")
    faction = campaign.faction(id)
    if command.amount > faction.balance:
        detail = f"{id!r} has {faction.balance} GU, and cannot spend {command.amount}."
        raise NotNow(detail, code="not_enough_gu")
    return _ledger_entry(events.Spent, campaign.turn, faction, -command.amount, command.reason)


def _grant(campaign: Campaign, command: Grant) -> Event:
    faction = campaign.faction(command.faction)
    if faction.balance + command.amount > MOST_GU:
        raise NotNow(f"A grant cannot take a balance past {MOST_GU:,} GU.", code="too_much_gu")
    return _ledger_entry(events.Granted, campaign.turn, faction, command.amount, command.reason)


def _end_turn(campaign: Campaign) -> list[Event]:
    paid, turn = [], campaign.turn
    for faction in campaign.factions.values():
        if planets := campaign.held_by(faction.id):
            terms = [{"reason": p.name, "value": p.endowment.tons_per_turn} for p in planets]
            income = campaign.income(faction.id)
            why = clipped(", ".join(f"{p.endowment.tons_per_turn} from {p.name}" for p in planets))
            paid.append(_ledger_entry(events.Income, turn, faction, income, why, terms=terms))
    return [*paid, recorded(events.TurnEnded(), f"Campaign turn {turn} ends.", turn=turn)]


def _end_campaign(campaign: Campaign) -> Event:
    standings = [
        f"{plain(f.name)}: {counted(len(campaign.held_by(f.id)), 'planet')}, {f.balance} GU."
        for f in campaign.factions.values()
    ]
    return recorded(events.CampaignEnded(), "\n".join(["The campaign is over.", *standings]))


def holding_report(id: str, held: Holding) -> Json:
    status = {"colonized": held.planet.colonized, "owner": held.owner}
    return {"id": id, **planet_report(held.planet), **status, "explored_by": held.explored_by}


def _ledger_entry(
    kind: type[events.LedgerEntry],
    turn: int,
    faction: Faction,
    amount: int,
    reason: str | None,
    **more: object,
) -> Event:
    balance = faction.balance + amount
    sum_text = f"{faction.balance} {'-' if amount < 0 else '+'} {abs(amount)} = {balance} GU"
    text = f"{plain(faction.name)} {_VERBS[kind]} {abs(amount)} GU, so has {sum_text}"
    text += f" ({plain(reason)})." if reason else "."
    shown = {"faction": faction.id, "amount": amount, "balance": balance, "turn": turn}
    return recorded(kind(faction.id, amount), text, **shown, reason=reason, **more)
