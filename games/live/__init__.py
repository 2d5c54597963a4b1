"""Live play: sockets, the fragments they carry, and the clock."""
