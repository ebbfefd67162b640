"""The way from an invitation to the guide for friends in other towns."""

import pytest
from browsing import seated_at
from support import ROOT


@pytest.mark.parametrize(
    ("language", "title", "manual"),
    [("en", "Friends far away", "abroad.md"), ("ru", "Друзья далеко", "abroad.ru.md")],
)
def test_the_invitation_leads_to_a_guide_with_the_manuals_commands(
    server, visit, language, title, manual
):
    host = seated_at(visit, server.table("human", "human", join=1), language=language)
    host.press("abroad")
    host.sees(title)
    host.sees(f"docs/{manual}")
    commands = host.page.locator("dialog pre").all_inner_texts()
    written = [line.strip() for line in (ROOT / "docs" / manual).read_text("utf-8").splitlines()]
    assert len(commands) == 5 and set(commands) <= set(written)
    assert host.faults() == []
