"""Every kind of background work. Each has its own queue, so that none holds up another."""

from functools import partial

from service.jobs.job import Job
from service.operations.accounts import guests
from service.operations.play import computer_turns, timeouts
from service.operations.service import Service
from service.operations.simulations import batches

JOBS = (
    Job(
        "turns",
        computer_turns.play,
        partial(computer_turns.due, queue="turns"),
        threads=4,
        poll_s=0.02,
    ),
    Job("computer_games", computer_turns.play, partial(computer_turns.due, queue="computer_games")),
    Job("timeouts", timeouts.fire, timeouts.due),
    Job("simulations", batches.play, batches.due, heavy=True),
    Job("guests", guests.delete, guests.due, poll_s=1),
)


def run_due(service: Service) -> None:
    """Work in this thread until nothing is due, as a test does. A job's fault is raised."""
    while due := [(job, id) for job in JOBS for id in job.due(service)]:
        for job, id in due:
            job.run(service, id)
