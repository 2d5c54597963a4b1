"""Turning a step's recorded rows round, and writing them back."""

from collections.abc import Collection, Iterator
from typing import Any

from django.apps import apps
from django.db import connection, models
from django.db.models import Model

from core import rows as plain
from core.refusal import Refusal
from leagues.journal import Change, Changes, Rows, columns_of, fields_of, read, values_in
from leagues.models import Chair, Member, Night, Placing, Result, Table

# What goes with a table that is taken away, and how each finds it.
PARTS_OF_A_TABLE = {Chair: "table", Result: "table", Placing: "result__table"}
# One that the step added stays if it has been changed or used since.
KEPT_IF_USED = (Member, Night)
# Whose a member's record is, and what they may do. These go back together or not at all.
STANDING = ("user_id", "role", "active")


def overtaken() -> Refusal:
    return Refusal(
        "Something that came later rests on this step. Undo the later steps first, "
        "or make the change by hand.",
        "overtaken",
    )


def each_model(changes: Changes) -> Iterator[tuple[type[Model], Change]]:
    return ((apps.get_model(label), change) for label, change in changes.items())


def gone(change: Change | None) -> set[str]:
    return change["before"].keys() - change["after"].keys() if change else set()


def ids_of(changes: Changes, model: type[Model]) -> set[int]:
    change = changes.get(model._meta.label_lower)
    return {int(pk) for pk in (*change["before"], *change["after"])} if change else set()


def added(changes: Changes, model: type[Model]) -> set[int]:
    change = changes.get(model._meta.label_lower)
    return {int(pk) for pk in change["after"].keys() - change["before"].keys()} if change else set()


def column_of(changes: Changes, model: type[Model], column: str) -> set[int]:
    change = changes.get(model._meta.label_lower)
    return values_in(change, column) if change else set()


def changed(changes: Changes, model: type[Model], *columns: str) -> set[int]:
    """The rows, there before and after, in which one of these columns differs."""
    if not (change := changes.get(model._meta.label_lower)):
        return set()
    places = [change["columns"].index(column) for column in columns]
    return {
        int(pk)
        for pk, row in change["after"].items()
        if any(change["before"].get(pk, row)[at] != row[at] for at in places)
    }


def reverse_of(changes: Changes) -> tuple[Changes, int]:
    """From the rows as they are now, and how many members or nights stay since they are in use."""
    back = {
        model._meta.label_lower: _turned(model, _with_todays_columns(model, change))
        for model, change in each_model(changes)
    }
    _add_parts(back, gone(back.get("leagues.table")))
    for model, change in sorted(each_model(back), key=lambda pair: pair[0] is Member):
        used = _in_use(model, gone(change), back)
        if used and model not in KEPT_IF_USED:
            raise overtaken()
        for pk in used:
            del change["before"][pk]
    staying = sum(
        len(change["after"].keys() - change["before"].keys() - gone(back[model._meta.label_lower]))
        for model, change in each_model(changes)
        if model in KEPT_IF_USED
    )
    back = {label: change for label, change in back.items() if change["before"] or change["after"]}
    if not back:
        raise overtaken()
    return back, staying


def _with_todays_columns(model: type[Model], change: Change) -> Change:
    """A column that an upgrade has added since held its default, before the step and after."""
    then, now = change["columns"], columns_of(model)
    if then == now:
        return change
    if not set(then) <= set(now):
        raise Refusal("The site has been upgraded since, so that cannot be undone.", "upgraded")
    defaults = {each.attname: each.get_default() for each in fields_of(model)}

    def widened(rows: Rows) -> Rows:
        named = {pk: defaults | dict(zip(then, row, strict=True)) for pk, row in rows.items()}
        return {pk: list(cells.values()) for pk, cells in named.items()}

    return {"columns": now, "before": widened(change["before"]), "after": widened(change["after"])}


def _turned(model: type[Model], change: Change) -> Change:
    before, after = change["before"], change["after"]
    now = _read_among(model, {*before, *after})
    wanted: Rows = {}
    for pk in {*before, *after}:
        old, new, row = before.get(pk), after.get(pk), now.get(pk)
        if old and new and row and model is not Table:
            # Only what the step changed matters, so a new name does not hold back an old address.
            cells = list(zip(old, new, row, strict=True))
            if any(was != made != has != was for was, made, has in cells):
                raise overtaken()
            if model is Member:
                _check_standing(dict(zip(change["columns"], cells, strict=True)))
            wanted[pk] = [has if was == made else was for was, made, has in cells]
        elif row == new:
            wanted |= {pk: old} if old else {}
        elif old is None and model in KEPT_IF_USED:
            now.pop(pk, None)
        else:
            raise overtaken()
    return {"columns": change["columns"], "before": now, "after": wanted}


def _read_among(model: type[Model], ids: Collection[str]) -> Rows:
    """In batches, since a full club's redraw has more chairs than SQLite takes in a statement."""
    keys = list(ids)
    found: Rows = {}
    for start in range(0, len(keys), plain.MOST_VALUES):
        found |= read(model._base_manager.filter(pk__in=keys[start : start + plain.MOST_VALUES]))
    return found


def _check_standing(cells: dict[str, tuple[Any, Any, Any]]) -> None:
    """Or an old step would overrule a later merge, removal or change of role."""
    _, merged_then, merged_now = cells["merged_into_id"]
    was, made, has = zip(*(cells[column] for column in STANDING), strict=True)
    rejoined = (*made[:-1], True) if was[-1] else made
    if merged_then != merged_now or (was != made and has not in (made, rejoined)):
        raise overtaken()


def _add_parts(back: Changes, tables: set[str]) -> None:
    for model, lookup in PARTS_OF_A_TABLE.items() if tables else ():
        empty: Change = {"columns": columns_of(model), "before": {}, "after": {}}
        parts = read(model._base_manager.filter(**{f"{lookup}__in": tables}))
        back.setdefault(model._meta.label_lower, empty)["before"].update(parts)


def _in_use(model: type[Model], leaving: set[str], back: Changes) -> set[str]:
    """Those that a row outside this undo refers to."""
    used: set[str] = set()
    for link in model._meta.get_fields(include_hidden=True) if leaving else ():
        if isinstance(link, models.ManyToOneRel):
            other = link.field.model
            if model in (Table, Result) and other in PARTS_OF_A_TABLE:
                continue  # all of them go too
            ours = back.get(other._meta.label_lower, {"before": {}})["before"]
            pointing = other._base_manager.filter(**{f"{link.field.name}__in": leaving}).order_by()
            used |= {
                str(target)
                for pk, target in pointing.values_list("pk", link.field.attname)
                if str(pk) not in ours
            }
    return used


def write(changes: Changes) -> None:
    """Foreign keys are checked at the commit, so the order of models does not matter."""
    for model, change in each_model(changes):
        before, after = change["before"], change["after"]
        plain.delete(model, [int(pk) for pk in gone(change)])
        altered = {pk: row for pk, row in after.items() if before.get(pk, row) != row}
        # Whoever gives up an account goes first, since two records may not share one.
        in_turn = sorted(altered, key=lambda pk: _cell(change, altered[pk], "user_id") is not None)
        fields = fields_of(model)
        rows = [[*_values(fields, altered[pk]), int(pk)] for pk in in_turn]
        plain.update_each(model, change["columns"], rows)
        _insert(model, {pk: row for pk, row in after.items() if pk not in before})
    for model, change in each_model(changes):
        _check_references(model, change)


def _cell(change: Change, row: list[Any], column: str) -> Any:
    return dict(zip(change["columns"], row, strict=True)).get(column)


def _values(fields: "list[models.Field[Any, Any]]", row: list[Any]) -> list[Any]:
    return [field.to_python(cell) for field, cell in zip(fields, row, strict=True)]


def _insert(model: type[Model], rows: Rows) -> None:
    columns, fields = columns_of(model), fields_of(model)
    rest = [each for each in model._meta.concrete_fields if each.attname not in (*columns, "id")]
    whole = [
        [int(pk), *_values(fields, row), *(each.get_default() for each in rest)]
        for pk, row in rows.items()
    ]
    # Chairs and placings are most of an import, and are only numbers, which need no converting.
    insert = plain.insert_many if model in (Chair, Placing) else plain.insert
    insert(model, ["id", *columns, *(each.attname for each in rest)], whole)
    if rows and connection.vendor == "postgresql":  # a restored backup counts on from its last row
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT setval(name, GREATEST(nextval(name), %s)) "
                "FROM pg_get_serial_sequence(%s, 'id') AS name",
                [max(map(int, rows)), model._meta.db_table],
            )


def _check_references(model: type[Model], change: Change) -> None:
    """Nothing comes back pointing at what has since been deleted or merged away."""
    for at, field in enumerate(fields_of(model)):
        if isinstance(field, models.ForeignKey) and field.name != "merged_into":
            targets = field.target_field.model._default_manager
            wanted = {
                row[at]
                for pk, row in change["after"].items()
                if row[at] is not None
                and (pk not in change["before"] or change["before"][pk][at] != row[at])
            }
            if wanted and targets.filter(pk__in=wanted).count() < len(wanted):
                raise overtaken()
