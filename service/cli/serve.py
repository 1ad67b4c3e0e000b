"""`gravline serve`."""

import os

import click

from service.errors import CannotStart


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--port", default=8000, type=click.IntRange(0, 65535), show_default=True)
@click.option(
    "--workers",
    default=min(os.cpu_count() or 1, 4),
    type=click.IntRange(1, 256),
    help="Processes. Default: one for each core, up to 4.",
)
@click.option(
    "--worker/--no-worker",
    "background",
    default=True,
    help="Whether to run `gravline worker` too, for the background work. Default: yes.",
)
@click.option(
    "--guests", is_flag=True, help="Give anyone who asks a small key: GRAVLINE_GUESTS=on."
)
def serve(host: str, port: int, workers: int, background: bool, guests: bool) -> None:
    """Migrate the database, load the built-in documents and serve."""
    if not hasattr(os, "fork"):
        raise CannotStart(
            "`serve` needs Linux or macOS. On Windows use WSL, or `pip install waitress` and run"
            " `waitress-serve --listen=127.0.0.1:8000 --threads=300 --call service:create_app`"
            " beside `gravline worker`."
        )
    from service.cli import server  # gunicorn cannot even be imported on Windows

    if guests:
        os.environ["GRAVLINE_GUESTS"] = "on"
    server.run(host, port, workers, background)
