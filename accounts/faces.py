"""The faces that people choose from. They are emoji, so they weigh nothing and need no upload."""

from functools import cache
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString


class Face(NamedTuple):
    picture: str
    hue: int  # of the disc behind it
    label: str = ""


# None is newer than Unicode 10, which phones have had since 2017. A person who has not chosen gets
# one by their id, so add new ones at the end and leave DEALT_FROM as it is.
FACES = {
    "fox": Face("🦊", 20, "Fox"),
    "owl": Face("🦉", 200, "Owl"),
    "octopus": Face("🐙", 300, "Octopus"),
    "turtle": Face("🐢", 100, "Turtle"),
    "lion": Face("🦁", 45, "Lion"),
    "bee": Face("🐝", 260, "Bee"),
    "dolphin": Face("🐬", 160, "Dolphin"),
    "ladybird": Face("🐞", 0, "Ladybird"),
    "panda": Face("🐼", 130, "Panda"),
    "penguin": Face("🐧", 210, "Penguin"),
    "hedgehog": Face("🦔", 70, "Hedgehog"),
    "cat": Face("🐱", 330, "Cat"),
    "dog": Face("🐶", 185, "Dog"),
    "tiger": Face("🐯", 110, "Tiger"),
    "butterfly": Face("🦋", 50, "Butterfly"),
    "koala": Face("🐨", 280, "Koala"),
    "rabbit": Face("🐰", 225, "Rabbit"),
    "bear": Face("🐻", 150, "Bear"),
    "whale": Face("🐳", 30, "Whale"),
    "unicorn": Face("🦄", 270, "Unicorn"),
    "horse": Face("🐴", 90, "Horse"),
    "giraffe": Face("🦒", 195, "Giraffe"),
    "duck": Face("🦆", 55, "Duck"),
    "sunflower": Face("🌻", 215, "Sunflower"),
    "frog": Face("🐸", 320, "Frog"),
    "dinosaur": Face("🦖", 35, "Dinosaur"),
    "rose": Face("🌹", 120, "Rose"),
    "strawberry": Face("🍓", 85, "Strawberry"),
    "teacup": Face("☕", 25, "Teacup"),
    "top_hat": Face("🎩", 350, "Top hat"),
    "rocket": Face("🚀", 240, "Rocket"),
    "football": Face("⚽", 125, "Football"),
}
DEALT_FROM = tuple(FACES)[:24]
NOBODY = Face("👤", 150)  # a deleted account


def code_for(chosen: str, person_id: int) -> str:
    """People who join one after another get different faces."""
    return chosen if chosen in FACES else DEALT_FROM[(person_id - 1) % len(DEALT_FROM)]


def face_for(chosen: str, person_id: int) -> Face:
    return FACES[code_for(chosen, person_id)]


@cache
def draw(face: Face) -> SafeString:
    """A name is always beside it, so it is hidden from screen readers and from copied text."""
    return format_html(
        '<i class="avatar" style="--hue:{}" data-face="{}" aria-hidden="true"></i>',
        face.hue,
        face.picture,
    )
