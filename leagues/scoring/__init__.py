"""Points and standings in exact fractions: no Django, no database."""
