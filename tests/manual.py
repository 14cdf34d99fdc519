"""Takes the examples out of the manual's pages."""

import re
from pathlib import Path

from tests.harness import ROOT


def blocks_of(page: str | Path, language: str) -> list[str]:
    """The fenced blocks of a page, whose path is absolute or starts at the checkout."""
    text = (ROOT / page).read_text()
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
