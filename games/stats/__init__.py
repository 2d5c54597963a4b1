"""How people play, as plain arithmetic: no Django, no database."""
