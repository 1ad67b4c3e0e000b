"""A campaign's commands, and the events that each leads to. Docstrings go into OpenAPI."""

from typing import Annotated, assert_never

from msgspec import Struct

from service import limits
from service.errors import Forbidden, Invalid, NotNow, quoted, require_distinct
from service.json_values import Json
from service.rules.campaign import events, fights, ledger, planets
from service.rules.campaign.events import MOST_UNDO, recorded
from service.rules.campaign.fights import EndFight, FightCommand, StartFight
from service.rules.campaign.planets import NextPlanet
from service.rules.campaign.state import MOST_FACTIONS, MOST_GU, Campaign, Faction, FactionOrders
from service.rules.chat import clipped, counted, listed, plain
from service.rules.declarations import About, Id, Label, Meta, Name, Typed
from service.rules.log import REFEREE, Actor, Event, Order, Timeout

_PlanetId = Annotated[Name, About(example="p1")]
_Amount = Annotated[int, About(least=1, most=MOST_GU)]
TAKEN_BACK = {
    "planet_explored": "the finding of {planet}",
    "planet_added": "the adding of {planet}",
    "planet_edited": "the change to {planet}",
    "planet_colonized": "the colonizing of {planet}",
    "planet_transferred": "the transfer of {planet}",
    "faction_added": "the arrival of {faction}",
    "spent": "the spending by {faction}",
    "granted": "the grant to {faction}",
    "turn_ended": "the end of turn {turn}",
}


class Explore(Typed, frozen=True):
    """Roll a new planet."""

    faction: Annotated[Id | None, About("Who finds it. Default: the caller's own.")] = None
    planet_type: Annotated[Name | None, About("For the referee. Skips the d100.")] = None
    name: Annotated[Label | None, About("In place of the rolled name.")] = None


class Colonize(Typed, frozen=True):
    planet: _PlanetId
    faction: Annotated[Id | None, About("Default: the caller's own.")] = None


class Transfer(Typed, frozen=True):
    """A held planet changes hands."""

    planet: _PlanetId
    to: Annotated[
        Id | None, About("The faction that wins it. Without one, it is lost and pays no one.")
    ] = None


class AddPlanet(Typed, frozen=True):
    planet: Json  # documents, so their schema is written in `formats`
    table: Json | str | None = None


class EditPlanet(Typed, frozen=True):
    """Change the given fields of a planet, and keep the rest."""

    planet: _PlanetId
    name: Label | None = None
    notes: Annotated[
        str | None, About("Everyone reads them. An empty text clears them.", 0, limits.TEXT_LENGTH)
    ] = None
    stargate: Annotated[bool | None, About("Whether one has been found there.")] = None


class LateFaction(Struct, frozen=True):
    id: Annotated[Id, About(example="green")]
    name: Label | None = None
    meta: Meta | None = None
    balance: Annotated[int, About("The GU that it starts with.", 0, MOST_GU)] = 0


class AddFaction(Typed, frozen=True):
    """Add a faction. The answer has its token."""

    faction: LateFaction


class Spend(Typed, frozen=True, kw_only=True):
    faction: Annotated[Id | None, About("Default: the caller's own.")] = None
    amount: _Amount
    reason: Label | None = None


class Grant(Typed, frozen=True):
    """The referee adds GU, such as a prize."""

    faction: Id
    amount: _Amount
    reason: Label | None = None


class EndTurn(Typed, frozen=True):
    pass


class Undo(Typed, frozen=True):
    """Take back the last command, unless a fight has started or ended since."""


class EndCampaign(Typed, frozen=True):
    """End it for good. Fights that are under way are called off."""


_FactionCommand = Explore | Colonize | Spend
_RefereeCommand = (
    Transfer | AddPlanet | EditPlanet | AddFaction | Grant | EndTurn | Undo | EndCampaign
)
CampaignCommand = _FactionCommand | _RefereeCommand
RecordedCommand = CampaignCommand | FightCommand


def begin(setup: Json) -> list[Event]:
    given, orders = setup["factions"], FactionOrders(**setup.get("faction_orders", {}))
    require_distinct("faction", ((f"/factions/{i}/id", f["id"]) for i, f in enumerate(given)))
    factions = [Faction(f["id"], f.get("name", f["id"]), meta=f.get("meta")) for f in given]
    text = f"{plain(setup['name'])} begins, with {listed([plain(f.name) for f in factions])}."
    told = [recorded(events.CampaignStarted(setup["name"], factions, orders), text)]
    for faction, entry in zip(factions, given, strict=True):
        told += _starting_funds(1, faction, entry["balance"])
    return told


def decide(
    campaign: Campaign, order: Order[RecordedCommand | Timeout], new: NextPlanet
) -> list[Event]:
    command, actor = order.command, order.actor
    if campaign.finished and not isinstance(command, EndFight):
        raise NotNow("The campaign is over.", code="finished")
    if actor != REFEREE and not isinstance(command, _FactionCommand):
        raise Forbidden("Only the referee may do this.")
    match command:
        case Explore():
            return _explore(campaign, actor, command, new)
        case Colonize():
            return _colonize(campaign, actor, command)
        case Spend():
            faction = _acting(campaign, actor, command.faction)
            return [
                ledger.entry(events.Spent, campaign.turn, faction, -command.amount, command.reason)
            ]
        case StartFight():
            return fights.start(campaign, command)
        case EndFight():
            return fights.end(campaign, command)
        case Timeout():  # a campaign has no deadline, but a file being verified may claim one
            raise Invalid("A campaign has no command 'timeout'.", pointer="/type")
    return _as_referee(campaign, command, new)


def _as_referee(campaign: Campaign, command: _RefereeCommand, new: NextPlanet) -> list[Event]:
    match command:
        case Transfer():
            return [_transfer(campaign, command)]
        case AddPlanet():
            id, notes = planets.next_id(campaign), command.planet.get("description", "")
            planet, table = new.written(command.planet, command.table)
            return [planets.added(id, planet, notes, table)]
        case EditPlanet(planet=id, name=name, notes=notes, stargate=stargate):
            return planets.edited(id, campaign.holding(id), name, notes, stargate)
        case AddFaction():
            return _add_faction(campaign, command.faction)
        case Grant():
            return [_grant(campaign, command)]
        case EndTurn():
            return _end_turn(campaign)
        case Undo():
            return _undo(campaign)
        case EndCampaign():
            return _end_campaign(campaign)
    assert_never(command)


def _acting(campaign: Campaign, actor: Actor, named: str | None) -> Faction:
    id = named or actor.side
    if id is None:
        raise Invalid("The referee must say which `faction`.", pointer="/faction")
    if actor.side not in (None, id):
        raise Forbidden("A faction acts only for itself.")
    return campaign.faction(id)


def _fee(campaign: Campaign, actor: Actor, cost: int | None, reason: str) -> list[Event]:
    """What a faction pays to give an order itself. The referee's orders are free."""
    if actor.side is None:
        return []
    if cost is None:
        raise Forbidden(f"In this campaign, {reason} is left to the referee. See `faction_orders`.")
    faction = campaign.faction(actor.side)
    return [ledger.entry(events.Spent, campaign.turn, faction, -cost, reason)] if cost else []


def _explore(campaign: Campaign, actor: Actor, command: Explore, new: NextPlanet) -> list[Event]:
    explorer = _acting(campaign, actor, command.faction) if command.faction or actor.side else None
    if actor.side and command.planet_type:
        raise Forbidden("Only the referee may choose a `planet_type`.")
    fee = _fee(campaign, actor, campaign.faction_orders.explore, "exploring")
    id = planets.next_id(campaign)
    return [*fee, planets.explored(id, new.rolled(command.planet_type, command.name), explorer)]


def _colonize(campaign: Campaign, actor: Actor, command: Colonize) -> list[Event]:
    fee = _fee(campaign, actor, campaign.faction_orders.colonize, "colonizing")
    held, faction = campaign.holding(command.planet), _acting(campaign, actor, command.faction)
    if held.owner is not None:
        detail = f"{held.owner!r} already holds that planet. The referee may `transfer` it."
        raise NotNow(detail, code="already_colonized")
    campaign.require_not_at_stake(command.planet)
    return [*fee, planets.colonized(command.planet, held, faction)]


def _transfer(campaign: Campaign, command: Transfer) -> Event:
    id, to = command.planet, command.to
    held, winner = campaign.holding(id), campaign.faction(to, "/to") if to else None
    if held.owner is None:
        raise NotNow("No one holds that planet. Use `colonize`.", code="not_colonized")
    if to == held.owner:
        raise NotNow("That faction already holds the planet.", code="already_colonized")
    campaign.require_not_at_stake(id)
    return planets.transferred(id, held, campaign.factions[held.owner], winner)


def _add_faction(campaign: Campaign, given: LateFaction) -> list[Event]:
    if given.id in campaign.factions:
        detail = f"The campaign already has a faction {quoted(given.id)}."
        raise Invalid(detail, code="listed_twice", pointer="/faction/id")
    if len(campaign.factions) >= MOST_FACTIONS:
        raise NotNow(f"A campaign has at most {MOST_FACTIONS} factions.", code="too_many_factions")
    id, name = given.id, given.name or given.id
    text = f"{plain(name)} joins the campaign."
    return [
        recorded(events.FactionAdded(id, name, given.meta), text, faction=id, name=name),
        *_starting_funds(campaign.turn, Faction(id, name), given.balance),
    ]


def _starting_funds(turn: int, faction: Faction, gu: int) -> list[Event]:
    return [ledger.entry(events.Granted, turn, faction, gu, "starting funds")] if gu else []


def _grant(campaign: Campaign, command: Grant) -> Event:
    faction = campaign.faction(command.faction)
    if faction.balance + command.amount > MOST_GU:
        raise NotNow(f"A grant cannot take a balance past {MOST_GU:,} GU.", code="too_much_gu")
    return ledger.entry(events.Granted, campaign.turn, faction, command.amount, command.reason)


def _end_turn(campaign: Campaign) -> list[Event]:
    paid, turn = [], campaign.turn
    for faction in campaign.factions.values():
        if held := campaign.held_by(faction.id):
            terms = [{"reason": p.name, "value": p.endowment.tons_per_turn} for p in held]
            income = campaign.income(faction.id)
            why = clipped(", ".join(f"{p.endowment.tons_per_turn} from {p.name}" for p in held))
            paid.append(ledger.entry(events.Income, turn, faction, income, why, terms=terms))
    return [*paid, recorded(events.TurnEnded(), f"Campaign turn {turn} ends.", turn=turn)]


def last_step(campaign: Campaign) -> str:
    """What an undo would take back."""
    step = campaign.steps[-1]
    held, faction = campaign.planets.get(step.subject), campaign.factions.get(step.subject)
    names = {"planet": held and held.planet.name, "faction": faction and faction.name}
    return plain(TAKEN_BACK[step.event].format(**names, turn=step.turn))


def _undo(campaign: Campaign) -> list[Event]:
    """The ledger is never rewritten: it gains the opposite entries."""
    if not campaign.steps:
        raise NotNow(
            f"There is nothing to take back. An undo goes back at most {MOST_UNDO} commands, and"
            " never past the start or end of a fight. Use `grant`, `spend` or `transfer` instead.",
            code="nothing_to_undo",
        )
    step = campaign.steps[-1]
    return [
        *(
            ledger.entry(events.Reversed, step.turn, campaign.factions[id], -amount, "an undo")
            for id, amount in step.amounts.items()
        ),
        recorded(events.Undone(), f"Taken back: {last_step(campaign)}.", undone=step.event),
    ]


def _end_campaign(campaign: Campaign) -> list[Event]:
    told: list[Event] = []
    for command in fights.calling_off(campaign):
        for event in fights.end(campaign, command):
            told.append(event)
            campaign = events.evolve(campaign, event)
    standings = [
        f"{plain(f.name)}: {counted(len(campaign.held_by(f.id)), 'planet')}, {f.balance} GU."
        for f in campaign.factions.values()
    ]
    return [
        *told,
        recorded(events.CampaignEnded(), "\n".join(["The campaign is over.", *standings])),
    ]
