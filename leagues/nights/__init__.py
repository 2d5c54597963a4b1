"""A night: check-in, the draw, reseating, tables in the room and online, the big screen."""
