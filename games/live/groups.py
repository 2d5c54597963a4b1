"""The channel layer's groups."""


def table(game_id: str) -> str:
    return f"table.{game_id}"


def person(user_id: int) -> str:
    return f"person.{user_id}"
