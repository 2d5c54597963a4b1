"""Subs: a season's fee, and who has paid it. No money moves through the site."""
