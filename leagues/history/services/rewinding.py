"""Turning a step's recorded rows round, and writing them back."""

from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.db import connection, models
from django.db.models import Model

from core import rows as plain
from core.refusal import Refusal
from leagues.journal import Change, Changes, Rows, columns_of, fields_of, read
from leagues.models import Chair, Member, Night, Placing, Result, Table

# What goes with a table that is taken away, and how each finds it.
PARTS_OF_A_TABLE = {Chair: "table", Result: "table", Placing: "result__table"}
# One that the step added stays if it has been changed or used since.
KEPT_IF_USED = (Member, Night)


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


def reverse_of(changes: Changes) -> tuple[Changes, int]:
    """From the rows as they are now, and how many members or nights stay since they are in use."""
    back = {
        model._meta.label_lower: _turned(model, change) for model, change in each_model(changes)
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


def _turned(model: type[Model], change: Change) -> Change:
    if change["columns"] != columns_of(model):
        raise Refusal("The site has been upgraded since, so that cannot be undone.", "upgraded")
    before, after = change["before"], change["after"]
    now = read(model._base_manager.filter(pk__in={*before, *after}))
    wanted: Rows = {}
    for pk in {*before, *after}:
        old, new, row = before.get(pk), after.get(pk), now.get(pk)
        if old and new and row and model is not Table:
            # Only what the step changed matters, so a new name does not hold back an old address.
            cells = list(zip(old, new, row, strict=True))
            if any(was != made != has != was for was, made, has in cells):
                raise overtaken()
            wanted[pk] = [has if was == made else was for was, made, has in cells]
        elif row == new:
            wanted |= {pk: old} if old else {}
        elif old is None and model in KEPT_IF_USED:
            now.pop(pk, None)
        else:
            raise overtaken()
    return {"columns": change["columns"], "before": now, "after": wanted}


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
        changed = {pk: row for pk, row in after.items() if before.get(pk, row) != row}
        # Whoever gives up an account goes first, since two records may not share one.
        in_turn = sorted(changed, key=lambda pk: _cell(change, changed[pk], "user_id") is not None)
        rows = [[*_values(model, changed[pk]), int(pk)] for pk in in_turn]
        plain.update_each(model, change["columns"], rows)
        _insert(model, {pk: row for pk, row in after.items() if pk not in before})
    for model, change in each_model(changes):
        _check_references(model, change)


def _cell(change: Change, row: list[Any], column: str) -> Any:
    return dict(zip(change["columns"], row, strict=True)).get(column)


def _values(model: type[Model], row: list[Any]) -> list[Any]:
    return [field.to_python(cell) for field, cell in zip(fields_of(model), row, strict=True)]


def _insert(model: type[Model], rows: Rows) -> None:
    columns = columns_of(model)
    rest = [each for each in model._meta.concrete_fields if each.attname not in (*columns, "id")]
    whole = [
        [int(pk), *_values(model, row), *(each.get_default() for each in rest)]
        for pk, row in rows.items()
    ]
    plain.insert(model, ["id", *columns, *(each.attname for each in rest)], whole)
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
