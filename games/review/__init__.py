"""Judging decisions on what the player could know then: no Django, no database."""
