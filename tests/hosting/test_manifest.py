import struct
from pathlib import Path

from django.contrib.staticfiles import finders


def test_pages_name_a_manifest_whose_icons_are_the_size_it_says(client, db):
    assert '<link rel="manifest" href="/manifest.webmanifest">' in client.get("/").text
    icons = client.get("/manifest.webmanifest").json()["icons"]
    assert {icon["purpose"] for icon in icons} == {"any", "maskable"}
    for icon in icons:
        with Path(finders.find(icon["src"].removeprefix("/static/"))).open("rb") as png:
            width, height = struct.unpack(">16xII", png.read(24))
        assert icon["sizes"] == f"{width}x{height}"
