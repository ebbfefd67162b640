"""Logs of evenings in which people came and went, as each version wrote them."""

import json

import pytest
from hosting import Host
from serving import changes
from support import ROOT

from vinegret.table.entries import Entry


@pytest.mark.parametrize("version", [2, 3])
def test_a_stored_log_shows_what_it_showed_and_plays_on(version):
    for sample in json.loads((ROOT / f"tests/samples/entries-v{version}.json").read_text("utf-8")):
        (host := Host("human", "human")).open([Entry(*entry) for entry in sample["log"]])
        assert {entry.version for entry in host.log} == {version}
        for key, view in sample["views"].items():
            assert list(changes(view, host.view(key))) == []
        for key in sample["views"]:
            host.visit(key)
        host.play()
        host.open(host.log)
        assert (
            sum(line["gain"] for line in host.view()["results"]) == 0 < len(host.view()["results"])
        )
