import sys

import pytest
import resvg_py

from service.errors import Unavailable
from service.formats.pictures.raster import png
from service.formats.pictures.svg import document, text
from tests.support.pictures import pixels

SVG = document(90, 30, [text(5, 20, "Ганимед", 12)], title="")


def test_another_process_draws_the_same_picture_as_an_embedded_python(monkeypatch):
    with monkeypatch.context() as patch:
        patch.delattr(resvg_py, "svg_to_bytes")
        apart = png(SVG)
    monkeypatch.setattr(sys, "executable", "/nowhere/uwsgi")
    assert png(SVG) == apart
    assert pixels(apart).shape == (30, 90, 3)
    assert pixels(apart).min() < 100  # the ink of the word


def test_a_drawing_that_is_killed_can_be_asked_for_again(monkeypatch, tmp_path):
    python = tmp_path / "python"
    python.write_text("#!/bin/sh\nkill -KILL $$\n")
    python.chmod(0o700)
    monkeypatch.setattr(sys, "executable", str(python))
    with pytest.raises(Unavailable):
        png(SVG)


def test_a_failed_drawing_is_never_taken_for_a_picture():
    with pytest.raises(RuntimeError, match="resvg failed"):
        png("<svg")
