"""What webhooks cost a game, and what receivers that hang cost a healthy one."""

import multiprocessing
import random
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from multiprocessing.queues import Queue

from benchmarks import servers
from benchmarks.figures import Effort, Figure, Target, interleaved, ms, timed
from benchmarks.games import Drill
from tests.support.receivers import Receiver, receiving
from tests.support.servers import eventually

_WEBHOOKS = 10
_HANGING = 50
_COMMANDS = 100  # in a round
_SAMPLES = 20  # delays in a round

_gravline = partial(servers.gravline, GRAVLINE_WEBHOOKS="any")


def figures(effort: Effort) -> Iterator[Figure]:
    yield _command_cost(effort)
    yield _delay(effort)


def _command_cost(effort: Effort) -> Figure:
    with _receiver_apart() as url, _gravline() as server:
        followed, alone = Drill(server), Drill(server)
        for number in range(_WEBHOOKS):
            _follow(followed, f"{url}{number}")

        def all_delivered() -> bool:
            hooks, last = server.ask("/v1/webhooks")["items"], followed.events()
            return all(hook["cursor"] == last for hook in hooks)

        def cost(drill: Drill) -> float:
            seconds = timed(drill.command, _COMMANDS)()
            eventually(all_delivered)  # or the baseline would pay for the rest
            return seconds

        cost(followed)  # by then the worker has started
        cost(alone)
        busy, quiet = interleaved(effort.rounds, partial(cost, followed), partial(cost, alone))
    name = f"A command in a game with {_WEBHOOKS} webhooks"
    return Figure(name, Target(1.2, "x"), busy / quiet, ms(busy), f"{ms(quiet)}, with none")


def _delay(effort: Effort) -> Figure:
    with (
        receiving() as healthy,
        receiving() as dead,
        _gravline() as troubled,
        _gravline() as calm,
    ):
        dead.answer = dead.hang
        drills = Drill(troubled), Drill(calm)
        for number in range(_HANGING):
            _follow(drills[0], dead.url(f"/{number}"))
        measures = [_delay_of(drill, healthy) for drill in drills]
        for measure in measures:
            measure()
        eventually(lambda: len(dead.received) >= _HANGING)
        beside, alone = interleaved(effort.rounds * _SAMPLES, *measures)
    name = f"From a command to its delivery, beside {_HANGING} receivers that hang"
    return Figure(name, Target(2, "x"), beside / alone, ms(beside), f"{ms(alone)}, beside none")


def _delay_of(drill: Drill, receiver: Receiver) -> Callable[[], float]:
    _follow(drill, receiver.url())
    pauses = random.Random(0)

    def measure() -> float:
        time.sleep(pauses.uniform(0.1, 0.2))  # so as not to fall in step with the worker
        receiver.received.clear()
        began = time.perf_counter()
        drill.command()
        return eventually(lambda: receiver.received)[0].at - began

    return measure


def _follow(drill: Drill, url: str) -> None:
    id = drill.url.rpartition("/")[2]
    drill.server.ask("/v1/webhooks", {"url": url, "game": id, "role": "referee"})


@contextmanager
def _receiver_apart() -> Iterator[str]:
    """In this process, it would take the interpreter's lock from the client that is timed."""
    urls: Queue[str] = multiprocessing.Queue()
    process = multiprocessing.Process(target=_receive, args=[urls], daemon=True)
    process.start()
    try:
        yield urls.get(timeout=60)
    finally:
        process.terminate()


def _receive(urls: "Queue[str]") -> None:
    with receiving() as receiver:
        urls.put(receiver.url())
        receiver.closing.wait()
