import re
from pathlib import Path
from posixpath import dirname, normpath

import pytest
from werkzeug.wsgi import FileWrapper

import service

WEB = Path(service.__file__).parent / "web"
TYPES = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}


@pytest.fixture
def fetch(app):
    return app.test_client().get


def test_the_page_allows_only_its_own_scripts_and_styles(fetch):
    page = fetch("/")
    policy = dict(
        each.split(" ", 1) for each in page.headers["Content-Security-Policy"].split("; ")
    )
    assert page.content_type == "text/html; charset=utf-8"
    assert policy["default-src"] == policy["frame-ancestors"] == policy["base-uri"] == "'none'"
    assert policy["script-src"] == policy["style-src"] == policy["connect-src"] == "'self'"
    assert policy["require-trusted-types-for"] == "'script'"
    assert re.findall(r"<script.*?</script>", page.text, re.S) == [
        '<script type="module" src="web/main.js"></script>'
    ]


def test_every_file_is_reached_from_the_page_by_relative_addresses_and_is_served(fetch):
    waiting = re.findall(r'(?:src|href)="(web/[^"]+)"', fetch("/").text)
    reached = set()
    while waiting:
        if (path := waiting.pop()) in reached:
            continue
        reached.add(path)
        answer = fetch(f"/{path}")
        assert (answer.status_code, answer.mimetype) == (200, TYPES[path.rsplit(".")[-1]]), path
        imports = re.findall(r' from "(.+)"(?:;| \*/)$', answer.text, re.M)
        waiting += [normpath(f"{dirname(path)}/{name}") for name in imports]
    files = {file.relative_to(WEB.parent).as_posix() for file in WEB.rglob("*") if file.is_file()}
    assert reached == files - {"web/index.html"} | {"web/data/shapes.js"}


@pytest.mark.parametrize("path", ["/", "/docs/swagger-ui.css"])
def test_files_are_served_where_the_servers_wrapper_has_a_length_as_on_waitress(fetch, path):
    class Sized(FileWrapper):
        def __len__(self):
            return 1

    with fetch(path, environ_base={"wsgi.file_wrapper": Sized}) as sized, fetch(path) as usual:
        assert (sized.status_code, sized.data) == (200, usual.data)


def test_a_browser_checks_its_copy_so_that_an_upgrade_never_mixes_old_and_new_modules(fetch):
    first = fetch("/web/main.js")
    assert "no-cache" in first.headers["Cache-Control"]
    assert (
        fetch("/web/main.js", headers={"If-None-Match": first.headers["ETag"]}).status_code == 304
    )


@pytest.mark.parametrize("name", ["missing.js", "common", "../settings.py", "a%00.js", "x" * 5000])
def test_any_other_name_is_a_problem_in_json(fetch, name):
    answer = fetch(f"/web/{name}")
    assert (answer.status_code, answer.json["status"]) == (404, 404)
