"""The docs' commands run, and their links lead somewhere."""

import json
import re

import pytest

from tests.support.servers import ROOT, run_page

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("examples/*/*.md"))]


def test_the_readmes_curl_lines_give_a_check_a_shot_and_a_planet(server, tmp_path):
    check, shot, roll = map(json.loads, run_page("README.md", server, tmp_path))
    assert check["detected"]
    assert shot["dice"] == [5, 5]
    assert all(line in (ROOT / "README.md").read_text() for line in shot["text"].splitlines())
    assert roll["planets"][0]["seed"] == "ganymede"


@pytest.mark.parametrize(
    "page",
    ["api", "campaigns", "club", "computer", "dice", "hazards", "logs", "own-rules", "scenarios"],
)
def test_a_pages_commands_print_what_it_says(server, tmp_path, page):
    assert any(run_page(f"docs/{page}.md", server, tmp_path))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_to_a_file_and_a_heading(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
