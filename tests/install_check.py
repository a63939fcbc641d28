"""Installs the committed project into clean environments and starts it: make install-check."""

import re
import subprocess
import sys
import tempfile
import urllib.request
import venv
from pathlib import Path

ROOT = Path(__file__).parents[1]


def run(*command, cwd, check=True):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0 or not check, done.stdout + done.stderr
    return done.stdout + done.stderr


def check(source, folder):
    venv.create(folder, with_pip=True)
    pip, rollnote = folder / "bin" / "pip", folder / "bin" / "rollnote"
    run(pip, "install", "-c", ROOT / "constraints.txt", f"rollnote @ {source}", cwd=folder)
    assert "Usage: rollnote" in run(rollnote, "--help", cwd=folder)
    assert "needs its extra" in run(rollnote, "demo", cwd=folder, check=False)
    assert "3 battles" in run(rollnote, "forecast", "stones", "--battles", "3", cwd=folder)
    run(
        folder / "bin" / "python",
        "-c",
        "import bot.cli.running, bot.journal.exports.html, rollnote.engine.decide, "
        "engine.oracles.sparks as s; s.entries('names')",
        cwd=folder,
    )
    run(pip, "install", "-c", ROOT / "constraints.txt", f"rollnote[demo] @ {source}", cwd=folder)
    with subprocess.Popen(
        [rollnote, "demo", "--no-browser", "--data", "game"], cwd=folder, stdout=subprocess.PIPE, text=True
    ) as demo:
        try:
            address = re.search(r"http://(127\.0\.0\.1|localhost)\S+", demo.stdout.readline())[0]
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address) as page:
                assert b"SimCord" in page.read()
        finally:
            demo.terminate()
    assert demo.returncode == 0 and (folder / "game" / "rollnote.db").exists()
    print(f"ok  {source}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        run(sys.executable, "-m", "build", "--wheel", "--outdir", scratch, cwd=ROOT)
        check(next(Path(scratch).glob("*.whl")).as_uri(), Path(scratch, "wheel"))
        # Older pips want a host in the address.
        check(f"git+file://localhost{ROOT}", Path(scratch, "git"))
