"""The demo from an installed package, away from the checkout."""

import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_demo_runs_when_installed(tmp_path, source):
    target = f"git+file://{ROOT}"
    if source == "wheel":
        subprocess.run([sys.executable, "-m", "build", "--outdir", tmp_path, ROOT], check=True)
        [target] = tmp_path.glob("*.whl")
    home = tmp_path / "venv"
    venv.create(home, with_pip=True)
    subprocess.run([home / "bin/pip", "install", "--no-deps", target], check=True)
    # The libraries are borrowed. A path named in a .pth file does not bring along the checkout's own .pth.
    [packages] = home.glob("lib/*/site-packages")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    environment = os.environ | {"CONTRASTE_HOME": str(tmp_path / "home")}

    def run(*command):
        return subprocess.run(command, env=environment, cwd=tmp_path, capture_output=True, text=True)

    assert str(home) in run(home / "bin/python", "-c", "import api; print(api.__file__)").stdout
    demo = run(home / "bin/contraste", "demo", "--no-serve")
    assert demo.returncode == 0, demo.stderr
    assert "Failed: 0" in demo.stderr
    assert "Published: 9 stories" in demo.stderr
