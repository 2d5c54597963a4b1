"""Writing an amount in a club's currency."""

from decimal import Decimal
from typing import NamedTuple


class Currency(NamedTuple):
    name: str
    pattern: str


CURRENCIES = {
    "GBP": Currency("Pounds (£)", "£{}"),
    "EUR": Currency("Euros (€)", "€{}"),
    "USD": Currency("US dollars ($)", "${}"),
    "AUD": Currency("Australian dollars ($)", "${}"),
    "BRL": Currency("Brazilian reais (R$)", "R${}"),
    "CAD": Currency("Canadian dollars ($)", "${}"),
    "CZK": Currency("Czech koruny (Kč)", "{}\u00a0Kč"),
    "DKK": Currency("Danish kroner (kr.)", "{}\u00a0kr."),
    "HUF": Currency("Hungarian forints (Ft)", "{}\u00a0Ft"),
    "INR": Currency("Indian rupees (₹)", "₹{}"),
    "JPY": Currency("Japanese yen (¥)", "¥{}"),
    "MXN": Currency("Mexican pesos ($)", "${}"),
    "NZD": Currency("New Zealand dollars ($)", "${}"),
    "NOK": Currency("Norwegian kroner (kr)", "{}\u00a0kr"),
    "PLN": Currency("Polish złoty (zł)", "{}\u00a0zł"),
    "ZAR": Currency("South African rand (R)", "R{}"),
    "SEK": Currency("Swedish kronor (kr)", "{}\u00a0kr"),
    "CHF": Currency("Swiss francs (CHF)", "CHF\u00a0{}"),
    "": Currency("Another: show no sign", "{}"),
}
# A first guess, by how a time zone's name starts. The first that fits is taken.
BY_ZONE = {
    "Europe/London": "GBP",
    "Europe/Budapest": "HUF",
    "Europe/Copenhagen": "DKK",
    "Europe/Oslo": "NOK",
    "Europe/Prague": "CZK",
    "Europe/Stockholm": "SEK",
    "Europe/Warsaw": "PLN",
    "Europe/Zurich": "CHF",
    "Europe/": "EUR",
    "America/Toronto": "CAD",
    "America/Vancouver": "CAD",
    "America/": "USD",
    "Australia/": "AUD",
    "Pacific/Auckland": "NZD",
}


def likely_currency(time_zone: str) -> str:
    return next((code for start, code in BY_ZONE.items() if time_zone.startswith(start)), "")


def written(amount: Decimal, currency: str) -> str:
    """£2 or £2.50, as on a pub's wall."""
    figure = f"{abs(amount):,.2f}".removesuffix(".00")
    return ("−" if amount < 0 else "") + CURRENCIES[currency].pattern.format(figure)
