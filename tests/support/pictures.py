"""Reading pictures back."""

import io
from xml.etree import ElementTree

import numpy as np
from PIL import Image

from service.formats.pictures import resvg

SVG = "{http://www.w3.org/2000/svg}"


def words(svg):
    """Every piece of text in an SVG, in drawing order."""
    return [node.text for node in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def smallest_letters(svg):
    """In pixels, of a picture that is laid out and then scaled as a whole."""
    whole = ElementTree.fromstring(svg).find(f"{SVG}g")
    scale = float(whole.get("transform").split("scale(")[1].rstrip(")"))
    return scale * min(float(node.get("font-size")) for node in whole.iter(f"{SVG}text"))


def size(svg):
    root = ElementTree.fromstring(svg)
    return int(root.get("width")), int(root.get("height"))


def pixels(picture):
    """An SVG or a PNG as an array of rows of RGB."""
    data = resvg.draw(picture) if isinstance(picture, str) else picture
    return np.asarray(Image.open(io.BytesIO(data)).convert("RGB")).astype(int)


def changed(before, after):
    """The x and y of each pixel that differs between two pictures, in the rows that both have."""
    rows = min(len(before), len(after))
    return np.argwhere(abs(before[:rows] - after[:rows]).max(axis=2) > 24)[:, ::-1]
