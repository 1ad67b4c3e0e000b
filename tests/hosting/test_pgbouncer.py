from concurrent.futures import ThreadPoolExecutor

from tests.hosting.nodes import CAMPAIGN, COMPUTERS, ask
from tests.hosting.services import private_pgbouncer, private_postgresql
from tests.support.servers import eventually, gravline, serving


def test_start_play_backup_and_the_worker_work_through_pgbouncer_in_transaction_mode(tmp_path):
    with (
        private_postgresql() as postgresql,
        private_pgbouncer(postgresql) as pooler,
        serving(pooler.url, 2) as node,
    ):
        key = node.new_key()

        def play(_):
            url = f"/v1/campaigns/{ask(node, key, 'POST', '/v1/campaigns', CAMPAIGN, 201)['id']}"
            for n in range(10):  # psycopg would prepare a statement on its sixth use
                ask(
                    node,
                    key,
                    "POST",
                    f"{url}/commands",
                    {"type": "explore"},
                    Idempotency_Key=str(n),
                )
            return len(ask(node, key, "GET", url)["planets"])

        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(play, range(4))) == [10] * 4
        done = gravline("backup", tmp_path / "backup", GRAVLINE_DATABASE_URL=pooler.url)
        assert "4 games" in done.stderr
        url = f"/v1/games/{ask(node, key, 'POST', '/v1/games', COMPUTERS, 201)['id']}"
        eventually(lambda: ask(node, key, "GET", url)["status"] == "finished")
        assert "failed" not in node.log.read_text()
