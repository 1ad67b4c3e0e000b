"""The baseline for HTTP: a bare Flask JSON echo, on the gunicorn settings of `gravline serve`."""

import sys

from flask import Flask, Response, jsonify, request
from gunicorn.app.base import BaseApplication

from service.cli.server import gunicorn_options
from service.settings import Settings

app = Flask(__name__)


@app.post("/echo")
def echo() -> Response:
    return jsonify(request.get_json())


@app.get("/healthz")
def health() -> Response:
    return jsonify({})


class _Server(BaseApplication):
    def load_config(self) -> None:
        waiters = Settings.read({}).max_waiters
        for name, value in gunicorn_options("127.0.0.1", int(sys.argv[1]), 1, waiters).items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        return app


if __name__ == "__main__":
    _Server().run()
