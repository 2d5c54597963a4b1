"""Daphne and what stands round it: the proxy, static files, health and logs."""
