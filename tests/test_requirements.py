"""What the markers choose, also on the Raspberry Pi, for which .ci/platforms cannot resolve."""

import pytest

from tests.platforms import PYTHONS, requirements

# sys_platform, platform_machine and platform_release
WITH_LIBPQ_INCLUDED = [
    ("linux", "x86_64", "6.1.0-28-amd64"),
    ("linux", "aarch64", "6.8.0-1021-aws"),
    ("linux", "aarch64", "6.12.25+rpt-rpi-2712"),
    ("darwin", "x86_64", "19.6.0"),
    ("darwin", "arm64", "23.6.0"),
    ("win32", "AMD64", "10"),
]
PI_OS_32_BIT = [
    ("linux", "armv7l", "6.6.51+rpt-rpi-v7"),
    ("linux", "aarch64", "6.6.51+rpt-rpi-v8"),
    ("linux", "aarch64", "6.1.21-v8+"),
]
WINDOWS_ON_ARM = ("win32", "ARM64", "11")
MACHINES = [*WITH_LIBPQ_INCLUDED, *PI_OS_32_BIT, WINDOWS_ON_ARM]


def chosen(machine, python="3.11"):
    names = ["sys_platform", "platform_machine", "platform_release", "python_version"]
    environment = dict(zip(names, [*machine, python], strict=True))
    wanted = [r for r in requirements() if not r.marker or r.marker.evaluate(environment)]
    versions = {r.name: str(r.specifier) for r in wanted}
    assert len(versions) == len(wanted), "A library is pinned twice"
    return versions


@pytest.mark.parametrize("machine", MACHINES, ids="-".join)
def test_every_machine_gets_one_exact_version_of_each_library(machine):
    only_on_some = {"psycopg-binary", "cbor2", "ujson", "setuptools", "async-timeout", "colorama"}
    for python in PYTHONS:
        versions = chosen(machine, python)
        assert {r.name for r in requirements()} - versions.keys() <= only_on_some
        assert all(version.startswith("==") for version in versions.values())


@pytest.mark.parametrize("machine", MACHINES, ids="-".join)
def test_the_postgresql_driver_comes_whole_wherever_it_is_made(machine):
    versions = chosen(machine)
    expected = versions["psycopg"] if machine in WITH_LIBPQ_INCLUDED else None
    assert versions.get("psycopg-binary") == expected


@pytest.mark.parametrize("machine", PI_OS_32_BIT, ids="-".join)
def test_a_pi_gets_the_pure_python_socket_library_whatever_its_kernel(machine):
    versions = chosen(machine)
    assert versions["autobahn"] == "==24.4.2"
    assert not versions.keys() & {"cbor2", "ujson"}
