import json
import os
import subprocess
import sys

import pytest
from support import finished_match, forked, run, run_afresh, table, vectors

import vinegret


def test_replay_answers_each_line_of_a_pipe_before_the_next_is_sent():
    command = [sys.executable, "-m", "vinegret", "replay", "--json", "-"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, text=True, **pipes) as referee:

        def ask(line):
            print(line, file=referee.stdin, flush=True)
            return json.loads(referee.stdout.readline())

        good, bad = vectors("matches")[0], vectors("illegal")[0]
        assert ask("{broken")["error"]["code"] == "not_json"
        assert "deal 1, move 1" in ask(json.dumps(bad["record"]))["error"]["message"]
        more = {"stock": [], "players": good["record"]["players"]}
        answer = ask(json.dumps(good["record"]))
        for deal, shown in zip(answer["deals"], answer.pop("showdowns"), strict=True):
            assert (bool(shown) and shown["verdict"] == "made") == (deal["result"] == "made")
        assert answer == good["expect"] | more
    assert referee.returncode == 2


@pytest.mark.parametrize("language", ["en", "ru"])
def test_replay_tells_every_vector_as_a_story(language):
    records = "\n".join(json.dumps(case["record"]) for case in vectors("matches"))
    told = run("replay", "-", "--lang", language, typed=records)
    assert (told.returncode, told.stderr) == (0, "")
    assert told.stdout.count({"en": "Vinegret: ", "ru": "Винегрет: "}[language]) == 150


@pytest.mark.parametrize("command", [("replay",), ("play", "--resume")])
def test_a_bad_record_gets_one_line_and_stays_untouched(tmp_path, command):
    file = tmp_path / "bad.json"
    file.write_text(before := json.dumps(vectors("illegal")[1]["record"]))
    done = run(*command, file)
    assert (done.returncode, done.stdout, file.read_text()) == (2, "", before)
    assert done.stderr.count("\n") == 1 and "bad.json, deal 1, move 20: " in done.stderr


def test_bad_input_names_its_cause():
    causes = {
        "replay nowhere.json": "no such file",
        "judge AH,Tч": "ten or ace?",
        "judge AH A♥": "twice",
        "judge 2C": "not in the deck",
        "rules --rule trumps=on": "trumps",
        "rules --rule walkover=101": "0 to 100",
        "play --players 6": "2 to 5",
        "play --bots genius": "genius",
    }
    ends = forked([(os.devnull, line.split()) for line in causes])
    for (status, said), cause in zip(ends, causes.values(), strict=True):
        assert status == 2 and said.count("\n") == 1 and cause in said


def test_judge_shows_the_cards_and_whose_is_best():
    piles = ["Тч Кч Дч", "5s 6s 7s 8s"]
    assert json.loads(run("judge", "--json", *piles).stdout)["best"]["sequence"] == [1]
    told = run("judge", *piles).stdout
    assert "A♥ K♥ Q♥ (31 points)" in told and "Sequence: pile 2 is best." in told


def test_rules_prints_the_rules_in_force_in_the_language_of_the_system():
    told = run("rules", "--rules", "contest", "--rule", "walkover=21", LC_ALL="ru_RU.UTF-8").stdout
    assert "по одной карте каждой масти" in told and "по 21 жетону" in told


def test_names_carry_no_escapes_or_markup(tmp_path):
    record = vinegret.to_record(table(2)) | {"players": ["\x1b[2J\x9b\u202e\n", "[red]x[/b] :cat:"]}
    (file := tmp_path / "names.json").write_text(json.dumps(record))
    for done in (run("replay", file), run("play", "--resume", file, "--bots", "easy")):
        assert done.returncode == 0 and "[red]x[/b] :cat:" in done.stdout
        assert not set("\x1b\x9b\u202e") & set(done.stdout)


@pytest.mark.parametrize("encoding", ["ascii", "cp866", "cp1251"])
@pytest.mark.parametrize("language", ["en", "ru"])
def test_consoles_without_suit_symbols_get_letters(tmp_path, encoding, language):
    options = ["--lang", language, "--seed", 3, "--bots", "easy", "--save", tmp_path / "m.json"]
    done = run("play", *options, typed="1\n" * 80, encoding=encoding)
    assert (done.returncode, done.stderr) == (0, "")
    ace_of_clubs = {"en": "AC", "ru": "Tt" if encoding == "ascii" else "Тт"}[language]
    assert ace_of_clubs in done.stdout and done.stdout.count("?") == 1


def test_consoles_honour_no_color(tmp_path):
    def shown(**environment):
        options = ["--seed", 3, "--bots", "easy", "--save", tmp_path / "m.json"]
        return run("play", *options, typed="1\n" * 9, FORCE_COLOR="1", TERM="xterm", **environment)

    assert "\x1b[31m" in shown(NO_COLOR="").stdout
    assert "\x1b[31m" not in shown(NO_COLOR="1").stdout


def test_the_library_loads_neither_numba_nor_the_server(tmp_path):
    vinegret.save(finished_match(1), tmp_path / "m.json")
    done = run_afresh("replay", "--json", tmp_path / "m.json", PYTHONPROFILEIMPORTTIME="1")
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "vinegret" in loaded and not loaded & {"numba", "numpy", "fastapi", "sqlalchemy"}


def test_version_and_help():
    assert run("--version").stdout == f"vinegret {vinegret.__version__}\n"
    assert "vinegret play --resume" in run("play", "--help").stdout
    assert "Сыграть партию" in run("--lang", "ru", "--help").stdout
    asking = {
        "_VINEGRET_COMPLETE": "complete_bash",
        "COMP_WORDS": "vinegret jud",
        "COMP_CWORD": "1",
    }
    assert run(**asking).stdout.split() == ["judge"]


@pytest.mark.parametrize(
    ("preset", "why"),
    [("classic", "declarer wins"), ("duel", "defence wins"), ("literal", "enough to hold")],
)
def test_judge_says_why_a_tie_goes_as_it_does(preset, why):
    told = run("judge", "--rules", preset, "AH KH", "AS QS").stdout
    assert why in next(line for line in told.splitlines() if "piles 1, 2 tie" in line)


def test_replay_expands_a_pattern_that_the_shell_has_left(tmp_path):
    (folder := tmp_path / "evening [1]").mkdir()
    for players in (2, 3):
        vinegret.save(table(players), folder / f"{players}.json")
    told = run("replay", "--json", folder / "*.json").stdout.splitlines()
    assert [len(json.loads(line)["players"]) for line in told] == [2, 3]
    assert "no such file" in run("replay", folder / "*.txt").stderr
