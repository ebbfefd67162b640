import io
import json
import tracemalloc
from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ROOT, finished_match, go_on, table, vectors

import vinegret
from vinegret import BadRecord, Dealer
from vinegret.cli.replay import standing
from vinegret.dealer import DuplicateDealer, sha256
from vinegret.locale import Words
from vinegret.records import files
from vinegret.records.record import from_record, public_record
from vinegret.rules.combinations import holds
from vinegret.rules.house import NAMES
from vinegret.rules.showdown import leaders

MATCH = finished_match(2, 3)
RECORD = vinegret.to_record(MATCH)
LINE = json.dumps(RECORD, ensure_ascii=False)
PRETTY = json.dumps(RECORD, ensure_ascii=False, indent=2)


def read(data):
    data = data.encode() if isinstance(data, str) else data
    return list(files.read(io.BufferedReader(io.BytesIO(data))))


def test_match_vectors():
    for case in vectors("matches"):
        found = json.loads(json.dumps(standing(vinegret.from_record(case["record"]))))
        del found["stock"], found["showdowns"]
        assert found.pop("players") == case["record"]["players"]
        found["legal"].sort()
        assert found == case["expect"] | {"legal": sorted(case["expect"]["legal"])}


def test_illegal_vectors():
    for case in vectors("illegal"):
        with pytest.raises(BadRecord) as caught:
            vinegret.from_record(case["record"])
        assert "deal {deal}, move {move}:".format(**case["error"]) in Words("en").error(
            caught.value
        )


def test_the_sample_of_version_1_still_opens():
    match = vinegret.load(ROOT / "tests/samples/record-v1.json")
    assert (match.over, match.tokens) == (True, (85, 109, 106))


@pytest.mark.parametrize(
    "text",
    [LINE, PRETTY, LINE.replace(", ", "\n, "), PRETTY.replace("\n", "\r\n"), f"\n\n{LINE}\n \n"],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_every_way_of_saving_reads_the_same(text, encoding):
    assert [entry.match for entry in read(text.encode(encoding))] == [MATCH]


@pytest.mark.parametrize(
    ("names", "encoding"), [("José Ann Bob", "cp1252"), ("Её Аня Вера", "cp1251")]
)
def test_names_are_read_as_they_were_written_or_their_file_is_refused(names, encoding):
    text = json.dumps(RECORD | {"players": names.split()}, ensure_ascii=False, indent=2)
    assert " ".join(read(text)[0].match.terms.players) == names
    (error,) = read(text.encode(encoding))
    assert error.code == "not_unicode"
    assert all("UTF-8" in Words(language).error(error) for language in ("en", "ru"))


def test_files_that_were_joined_with_their_byte_order_marks_read_the_same():
    assert [entry.match for entry in read(f"{LINE}\r\n".encode("utf-8-sig") * 2)] == [MATCH] * 2


def test_cards_spelt_in_russian_read_the_same():
    spelling = str.maketrans("JQKACDHS", "ВДКТтбчп", "")
    deals = [
        {name: text.translate(spelling).replace(" ", ", ") for name, text in deal.items()}
        for deal in RECORD["deals"]
    ]
    assert vinegret.from_record(RECORD | {"deals": deals, "note": [1]}) == MATCH


def test_whole_numbers_may_have_a_point():
    assert read(LINE.replace('"tokens": 100', '"tokens": 100.0'))[0].match == MATCH


def test_what_is_left_out_has_its_default():
    bare = {"format": "vinegret", "version": 1, "players": ["a", "b"], "dealer": 0}
    match = vinegret.from_record(bare)
    assert (match.tokens, match.terms.rounds, match.turn) == ((100, 100), 2, None)
    assert match.terms.rules == vinegret.HouseRules()


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "empty_file"),
        (LINE[:50], "not_json"),
        (LINE.replace('"format"', "“format”"), "curly_quotes"),
        ("[" * 100_000, "too_deep"),
        (" " * (files.MAX_SIZE + 1), "record_too_large"),
        ("9" * 5000, "number_too_long"),
        ("[]", "not_a_record"),
        (f"[{LINE}, {LINE}]", "list_of_records"),
        (LINE.replace('"walkover": 2', '"walkover": NaN'), "out_of_range"),
        (LINE.replace('"tokens"', '"tokens": 5, "tokens"'), "field_twice"),
        (json.dumps(RECORD | {"version": 2}), "newer_version"),
        (json.dumps(RECORD | {"rules": {"trumps": "on"}}), "unknown_rule"),
        (json.dumps(RECORD | {"rules": {"walkover": True}}), "out_of_range"),
        (json.dumps(RECORD | {"rounds": 1001}), "out_of_range"),
        (json.dumps(RECORD | {"players": [1, 2]}), "bad_players"),
        (json.dumps(RECORD | {"deals": [{"cards": []}]}), "not_str"),
        (json.dumps(RECORD | {"deals": [{"moves": "swap " * 200_000}]}), "deal_too_long"),
        (json.dumps(RECORD | {"deals": RECORD["deals"] * 2}), "deal_after_end"),
    ],
    ids=lambda value: value[:18],
)
def test_a_bad_record_is_refused_by_its_cause(text, code):
    (error,) = read(text)
    assert error.code == code


def test_a_bad_line_does_not_stop_the_others():
    found = read("\n".join([LINE, LINE[:40], '{"format": [', LINE, PRETTY]))
    assert [getattr(entry, "place", {}).get("line") for entry in found] == [None, 2, 3, None, None]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("bad", [0, 1, 2])
def test_load_all_names_a_bad_record_by_its_line_and_can_go_on(tmp_path, bad, encoding):
    lines = [LINE.replace('"moves": "', '"moves": "AS ') if at == bad else LINE for at in range(3)]
    (file := tmp_path / "all.jsonl").write_text("\n".join(lines), encoding)
    matches = vinegret.load_all(file)
    assert list(islice(matches, bad)) == [MATCH] * bad
    with pytest.raises(BadRecord, match=f"line {bad + 1}, deal 1, move 1"):
        next(matches)
    assert list(matches) == [MATCH] * (2 - bad)


def test_load_all_keeps_one_match_at_a_time(tmp_path):
    short = vinegret.to_record(table(2, moves="keep pass")) | {"note": "x" * 20_000}
    (file := tmp_path / "all.jsonl").write_text(f"{json.dumps(short)}\n" * 200)
    tracemalloc.start()
    assert sum(len(match.deals) for match in vinegret.load_all(file)) == 200
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < file.stat().st_size / 10


def test_a_finished_deal_tells_its_piles_and_why_the_contract_failed():
    verdicts = set()
    for case in vectors("matches")[:40]:
        match = vinegret.from_record(case["record"])
        rules = match.terms.rules
        for deal, line in zip(match.deals, case["expect"]["deals"], strict=True):
            assert json.loads(json.dumps(deal[:6])) == [line[name] for name in deal._fields[:6]]
            verdicts.add(deal.verdict)
            assert sum(map(len, deal.piles)) == (40 if deal.contract else 0)
            assert (deal.verdict == "made") == (deal.result == "made")
            if deal.result == "failed":
                held = holds(deal.contract, deal.piles[deal.declarer], rules)
                assert held == (deal.verdict in ("beaten", "level"))
                assert not held or deal.rival in leaders(deal.contract.game, deal.piles, rules)
    assert verdicts >= {None, "made", "missing", "half", "beaten"}


def test_history_a_saved_match_loads_as_it_was(tmp_path):
    unfinished = table(3, moves="swap keep")
    odd_name = unfinished._replace(terms=unfinished.terms._replace(players=("\ud800", "\x1b", "я")))
    stopped_early = go_on(table(3).cut_short(1), "keep pass pass")
    assert stopped_early.over
    for match in (MATCH, unfinished, odd_name, stopped_early):
        vinegret.save(match, tmp_path / "match.json")
        assert vinegret.load(tmp_path / "match.json") == match
    assert [file.name for file in tmp_path.iterdir()] == ["match.json"]


def test_shuffle_a_deal_is_checked_against_its_seed():
    record = public_record(MATCH, Dealer(2))
    assert vinegret.from_record(record) == MATCH
    first, second = record["deals"][:2]
    for forged, code in [
        (first | {"seed": second["seed"]}, "wrong_seed"),
        (first | {"seed": second["seed"], "seed_hash": second["seed_hash"]}, "not_from_seed"),
    ]:
        (error,) = read(json.dumps(record | {"deals": [forged]}))
        assert error.code == code


anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=6,
)
changed_field = st.builds(
    lambda name, value: RECORD | {name: value}, st.sampled_from([*RECORD, "stop_after"]), anything
)
changed_rule = st.dictionaries(st.sampled_from(list(RECORD["rules"])), anything).map(
    lambda rules: RECORD | {"rules": rules}
)
changed_deal = st.dictionaries(
    st.sampled_from(["cards", "moves", "seed", "seed_hash"]), anything
).map(lambda change: RECORD | {"deals": [RECORD["deals"][0] | change]})
spliced = st.builds(
    lambda at, junk: LINE.encode()[:at] + junk + LINE.encode()[at + 1 :],
    st.integers(0, len(LINE)),
    st.binary(max_size=4),
)


@settings(max_examples=300)
@given(st.one_of(changed_field, changed_rule, changed_deal).map(json.dumps) | spliced | st.binary())
def test_fuzz_the_reader_gives_a_match_or_one_printable_line(data):
    for entry in read(data):
        if isinstance(entry, BadRecord):
            assert "\n" not in Words("ru").error(entry) and "\x1b" not in Words("en").error(entry)
        else:
            assert vinegret.from_record(vinegret.to_record(entry.match)) == entry.match


def test_a_record_names_every_house_rule():
    classic, duel = (vinegret.Match.begin("ab", rules=name) for name in ("classic", "duel"))
    assert tuple(vinegret.to_record(classic)["rules"]) == NAMES
    assert vinegret.from_record(vinegret.to_record(duel)).terms.rules.ties == "defence"


def test_a_record_dealt_seat_by_seat_verifies_by_the_formula_in_the_manual():
    dealer, rng = DuplicateDealer("a code"), Random(0)
    match = dealer.start("abc", rounds=1)
    for move in ("pass", "pass", "pass", "redeal", "swap"):
        match = dealer.play(match, move)
    while not match.over:
        match = dealer.play(match, rng.choice(match.legal))
    record = public_record(match, dealer)
    assert record["dealing"] == "seat-order" and from_record(record) == match
    seed, (seat, card) = record["deals"][0]["seed"], match.finished[0].drawn[0]
    assert card == min(match.terms.rules.deck.cards, key=lambda it: sha256(f"{seed}:{seat}:0:{it}"))
    for scheme, code in (("sha256-order", "not_from_seed"), ("later", "bad_choice")):
        with pytest.raises(BadRecord) as refused:
            from_record(record | {"dealing": scheme})
        assert refused.value.code == code
