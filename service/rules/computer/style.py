"""How much a level of player cares for each thing. The numbers are in data/computer.json."""

from typing import Any

from msgspec import Struct


class Foresight(Struct, frozen=True, forbid_unknown_fields=True):
    """What a level that plans expects of the enemy's reply, and how it plays to the score."""

    staying: float  # how much an enemy likes to stay, against all its moves together
    cunning: float  # how strongly it prefers the reply that gains most
    reloaded: float  # the chance that it still has its shot after one good reaction was offered
    danger: float  # the weight of its shots
    overwatch: float  # of the reactions that it draws
    next_shot: float  # and of the shots that it offers for the turn after
    stacking: float  # the cost of two units in one hex
    prudence: float  # how much more a unit is worth when its side is ahead, and less when behind
    desperation: float  # replaces `deadline` while waiting cannot win: no objective, no more units
    finish: float  # the worth of a sure win in the last turn, against an even game
    clues: dict[str, tuple[float, ...]]  # for `beliefs.py`, from benchmarks/fit_beliefs.py


class Style(Struct, frozen=True, forbid_unknown_fields=True):
    """Worth is counted in enemy units destroyed. What a level leaves at 0, it does not think of."""

    own_unit: float  # what losing one costs, with the whole game to go
    objective: float  # what holding an average one at the end is worth
    deadline: float  # being able to reach it in time, as a share of `objective`
    early: float  # holding it with many turns left, as a share of `objective`
    patience: float  # the remaining share is multiplied by this for each turn that is left
    pull: float  # the cost of each turn of marching to the unit's goal
    hunt: float  # the same, where the goal is an enemy
    haste: float = 0  # more `pull` on a map full of cover, where the first to arrive fires first
    touring: float = 0  # more haste to take them, for the share of objectives that lack a unit
    cover: float = 0  # the worth of each point of a hex's defense
    holding: float = 0  # the cost of being driven off an objective by its own attack
    clearing: float = 0  # how much more it is worth to harm an enemy that is on an objective
    stacking: float = 0  # the cost of each friend in the same hex
    whim: float = 0  # the size of its random likes and dislikes
    fire_at_once: float = 0  # a shot at least this good is taken before anything moves
    react_percent: int | None = None  # its standing order; None leaves a unit's own
    loaded: float = 0  # how likely an enemy is to have kept its shot, unless it was seen to fire
    seen_danger: float = 0  # the weight of an enemy's shot, next turn, from where it stands
    moving_danger: float = 0  # and from where it could move to
    free_danger: float = 0  # the same as a share of `seen_danger`, where there are no reactions
    hidden_danger: float = 0  # the weight of enemies that are out of sight
    overwatch: float = 0  # the weight of a shot that is kept for a reaction
    ambush: float = 0  # the weight of the shots that a hex should offer next turn
    instincts: dict[str, tuple[float, ...]] = {}  # for commander/instincts.py
    without_reactions: dict[str, Any] = {}  # the weights that differ in such a ruleset
    foresight: Foresight | None = None  # with it, a level plans whole turns
