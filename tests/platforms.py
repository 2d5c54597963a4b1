"""For .ci/platforms: `python -m tests.platforms UV [PYTHON ...]` resolves on each platform."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

from packaging.requirements import Requirement

REQUIREMENTS = Path(__file__).parent.parent / "requirements.txt"
PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
# By uv's names, with the oldest macOS that each kind of Mac may have.
PLATFORMS = {
    "x86_64-manylinux_2_28": {},
    "aarch64-manylinux_2_28": {},
    "x86_64-unknown-linux-musl": {},
    "aarch64-unknown-linux-musl": {},
    "x86_64-pc-windows-msvc": {},
    "aarch64-pc-windows-msvc": {},
    "x86_64-apple-darwin": {"MACOSX_DEPLOYMENT_TARGET": "10.15"},
    "aarch64-apple-darwin": {"MACOSX_DEPLOYMENT_TARGET": "11.0"},
}
LEFT_OUT = [("aarch64-pc-windows-msvc", "3.15")]  # python-calamine has no wheel there


def requirements():
    lines = REQUIREMENTS.read_text().splitlines()
    return [Requirement(line) for line in lines if line and not line.startswith("#")]


def pin(requirement):
    return f"{requirement.name}{requirement.specifier}"


def fault(uv, platform, python):
    """Why this platform cannot install pinned wheels alone, or nothing if it can."""
    command = [uv, "pip", "compile", REQUIREMENTS, "--quiet", "--no-header", "--no-annotate"]
    command += ["--system-certs", "--python-platform", platform, "--python-version", python]
    command += ["--only-binary", ":all:"]
    if platform.endswith("musl"):
        # It has no wheel there, but installs as pure Python when there is no compiler.
        command += ["--no-binary", "zope-interface"]
    done = subprocess.run(
        command, env=os.environ | PLATFORMS[platform], capture_output=True, text=True
    )
    if done.returncode:
        return f"{platform}, Python {python}: {done.stderr}"
    if unpinned := set(done.stdout.split()) - set(map(pin, requirements())):
        return f"{platform}, Python {python}: not pinned: {sorted(unpinned)}"
    return ""


def main(uv, *pythons):
    targets = [each for each in product(PLATFORMS, pythons or PYTHONS) if each not in LEFT_OUT]
    with ThreadPoolExecutor(4) as pool:
        faults = list(filter(None, pool.map(lambda target: fault(uv, *target), targets)))
    if faults:
        sys.exit("\n".join(faults))
    sys.stdout.write(f"The requirements resolve for all {len(targets)} platforms and Pythons.\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
