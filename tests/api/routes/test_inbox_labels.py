import pytest

from tests.support.clubs import enrol, match


@pytest.mark.parametrize("path", ["/v1/inbox", "/v1/games"])
def test_only_the_key_gets_its_own_labels_in_a_players_lists(owner, path):
    (eve,) = enrol(owner, "eve").values()
    match(owner, "eve", None, external_id="channel-7", meta={"table": 3})
    (item,) = owner.get(f"{path}?player=eve")["items"]
    assert (item["external_id"], item["meta"]) == ("channel-7", {"table": 3})
    (item,) = eve.get(path)["items"]
    assert (item["external_id"], "meta" in item) == (None, False)
