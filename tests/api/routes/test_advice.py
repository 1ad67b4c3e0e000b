from tests.support.games import Match, idle, setup, unit

RACE = setup(
    "y y y y y m m m y y",
    unit("r1", "0,0", move=2),
    idle("b1", "9,0", move=0),
    objectives=[{"hex": "4,0", "name": "the well"}],
    turn_limit=2,
)


def test_following_advice_plays_a_whole_game(owner):
    match, texts = Match(owner, RACE), []
    while command := (advice := match.get("referee", "/advice"))["command"]:
        assert advice["command"] == match.get(advice["side"], "/advice")["command"]
        match.do(advice["side"], command.pop("type"), **command)
        texts.append(advice["text"])
    assert match.get("red")["result"]["winners"] == ["red"]
    assert any(text.startswith("Move r1 to 4,0: it stands on the well") for text in texts)


def test_a_commanders_advice_gives_its_plan(owner):
    advice = Match(owner, RACE).get("red", "/advice?level=commander")
    assert advice["text"].startswith("Move r1 to 2,0. The plan: r1 moves to 2,0")


def test_a_side_that_is_not_due_is_told_so(owner):
    advice = Match(owner, RACE).get("blue", "/advice")
    assert advice["command"] is None
    assert advice["text"].startswith("Nothing is due from you now.")


def test_asking_changes_nothing(owner):
    match = Match(owner, RACE)
    before = match.get("referee")
    assert match.get("red", "/advice") == match.get("red", "/advice")
    assert match.get("referee") == before


def test_an_ambush_that_a_side_cannot_see_changes_no_advice(owner):
    ambush = RACE | {"units": [*RACE["units"], unit("b2", "8,0")], "seed": "another"}
    said = []
    for match in Match(owner, RACE), Match(owner, ambush):
        said.append([])
        while command := (advice := match.get("red", "/advice"))["command"]:
            said[-1].append(advice)
            match.clients["red"].post(f"{match.url}/commands", command)
    assert said[0] == said[1] != []


def test_a_free_game_has_none(owner):
    advice = Match(owner, RACE | {"mode": "free"}).get("red", "/advice")
    assert advice["command"] is None
    assert "free game" in advice["text"]
