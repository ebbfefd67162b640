"""The wheel works by itself, far from the checkout."""

import subprocess
import sys
import zipfile

from serving import until
from support import ROOT, run_afresh


def test_the_wheel_serves_the_page_plays_in_the_terminal_and_runs_the_bots(
    tmp_path, serve, monkeypatch
):
    build = [sys.executable, "-m", "build", "--no-isolation", "--wheel", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site := tmp_path / "site")
    files = {file for file in site.rglob("*") if file.is_file()}
    source = {
        file for file in (ROOT / "src/vinegret").rglob("*.*") if "__pycache__" not in file.parts
    }
    assert {site / file.relative_to(ROOT / "src") for file in source} <= files
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(site))
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")

    played = run_afresh("play", "--players", 2, "--seed", 1, "--bots", "expert", typed="1\n" * 99)
    assert "The match is over" in played.stdout
    from_the_wheel = f"import vinegret; assert vinegret.__file__.startswith({str(site)!r})"
    server = serve(patch=from_the_wheel, forked=False)
    assert all(
        server.http.get(path).status_code == 200 for path in ("", "web/main.js", "api/words/ru")
    )
    table = server.table("easy", "expert")
    assert until(lambda: table.view()["winners"])
    assert {file for file in site.rglob("*") if file.is_file()} == files  # it may be read-only
