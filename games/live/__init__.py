"""Sockets and the clock's task. They carry HTML, and make none."""
