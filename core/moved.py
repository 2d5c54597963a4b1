"""The names that earlier releases offered, and where each is now. They all still import.

A key is "module" or "module:name". An old module is the very same object as its new one.
"""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

MOVED = {
    "accounts.cache": "core.cache",
    "accounts.hooks:NOT_SAVED": "core.refusal:NOT_SAVED",
    "accounts.limits": "core.limits",
    "accounts.limits:MAX_REQUESTS": "core.limits:REQUESTS.rate",
    "accounts.preferences:MAX_SAVES": "core.limits:PREFERENCES.rate",
    "accounts.your_data:MAX_DOWNLOADS": "core.limits:DOWNLOADS.rate",
    "accounts.your_data:MAX_PASSWORD_TRIES": "core.limits:DELETIONS.rate",
    "accounts.your_data:MAX_SAVES": "core.limits:SETTINGS.rate",
    "benchmarks.busy:SECONDS": "benchmarks.load.stage:SECONDS",
    "benchmarks.busy:results_sheet": "benchmarks.load.meanwhile:results_sheet",
    "benchmarks.drill:CARD": "benchmarks.faults.witnesses:CARD",
    "benchmarks.drill:HAND": "benchmarks.faults.witnesses:HAND",
    "benchmarks.drill:LOG_ENTRY": "benchmarks.faults.witnesses:LOG_ENTRY",
    "benchmarks.drill:LONG_OUTAGE": "benchmarks.faults.plan:LONG_OUTAGE",
    "benchmarks.drill:RESEND_AFTER": "benchmarks.faults.witnesses:RESEND_AFTER",
    "benchmarks.drill:Witnesses": "benchmarks.faults.witnesses:Witnesses",
    "benchmarks.load.club": "benchmarks.load.retired",
    "benchmarks.rollouts": "games.review.rollouts",
    "config.addresses": "core.addresses",
    "config.assets": "hosting.server.assets",
    "config.backups": "hosting.backups",
    "config.backups.archive": "hosting.backups.archive",
    "config.backups.failures": "hosting.backups.failures",
    "config.backups.restoring": "hosting.backups.restoring",
    "config.backups.saving": "hosting.backups.saving",
    "config.backups.schema": "hosting.backups.schema",
    "config.connections": "hosting.server.connections",
    "config.database": "hosting.database",
    "config.forms": "core.forms",
    "config.health": "hosting.server.health",
    "config.logs": "hosting.server.logs",
    "config.management": "hosting.management",
    "config.management.commands": "hosting.management.commands",
    "config.management.commands.backup": "hosting.management.commands.backup",
    "config.management.commands.restore": "hosting.management.commands.restore",
    "config.management.commands.runserver": "hosting.management.commands.runserver",
    "config.management.commands.serve": "hosting.management.commands.serve",
    "config.manifest": "hosting.manifest",
    "config.middleware": "hosting.server.middleware",
    "config.postgresql": "hosting.postgresql",
    "config.postgresql.base": "hosting.postgresql.base",
    "config.proxy": "hosting.server.proxy",
    "config.server": "hosting.server.daphne",
    "config.sessions": "accounts.sessions",
    "config.templatetags": "core.templatetags",
    "config.templatetags.sharing": "core.templatetags.sharing",
    "config.workers": "hosting.server.workers",
    "games.bots.expert.training:Decision": "games.bots.expert.practice:Decision",
    "games.bots.expert.training:Practice": "games.bots.expert.practice:Practice",
    "games.bots.win_rate": "games.bots.selfplay",
    "games.review.facts": "games.bots.facts",
    "games.display.words.advice:BETTER_PROSPECTS": "games.bots.merits:BETTER_PROSPECTS",
    "games.charts": "core.charts",
    "games.live.commands:MAX_RATE": "core.limits:COMMANDS.rate",
    "games.live.commands:TOO_FAST": "core.limits:COMMANDS.sentence",
    "games.live.consumer": "games.live.table_socket",
    "games.live.consumer:look": "games.live.arriving:stored_picture",
    "games.live.controls": "games.display.controls",
    "games.live.door": "games.live.admission",
    "games.live.felt": "games.display.seats",
    "games.live.felt:CLOSED": "games.display.centre:CLOSED",
    "games.live.felt:PAUSED": "games.display.centre:PAUSED",
    "games.live.felt:centre": "games.display.centre:centre",
    "games.live.felt:piles_or_verdict": "games.display.centre:piles_or_verdict",
    "games.live.felt:regions": "games.display.table:shared_regions",
    "games.live.frames": "games.display.frames",
    "games.live.hand": "games.display.hand",
    "games.live.lobby": "lobby.lists",
    "games.live.lobby_socket": "lobby.socket",
    "games.live.log": "games.display.log",
    "games.live.picture": "games.display.table",
    "games.live.prompt": "games.display.prompt",
    "games.live.pulse": "games.live.heartbeat",
    "games.live.pulse:CALLED_AT_ONCE": "games.live.heartbeat:AT_ONCE",
    "games.live.pulse:tick": "games.live.clock:tick",
    "games.live.puzzle": "games.history.puzzle",
    "games.live.refreshing": "games.live.socket",
    "games.live.regions": "games.display.regions",
    "games.live.regions:fill_in": "games.display.retired:fill_in",
    "games.live.replay": "games.history.replay",
    "games.live.watch": "games.live.uptime",
    "games.live.watch:Watch": "games.live.uptime:Uptime",
    "games.management.commands._offline": "core.commands",
    "games.markup": "games.display.markup",
    "games.models.rows": "core.rows",
    "games.services.chat:MAX_RATE": "core.limits:CHAT.rate",
    "games.services.faults": "core.faults",
    "games.services.hands": "games.services.results",
    "games.services.hints": "games.display.hints",
    "games.services.personal_data": "games.history.personal_data",
    "games.services.rebuild": "games.history.rebuild",
    "games.services.results:Books": "games.services.results:Totals",
    "games.services.reviews": "games.history.reviews",
    "games.services.table:Refusal": "core.refusal:Refusal",
    "games.services.table:Table": "games.services.table:GameTable",
    "games.services.verify": "games.history.verify",
    "games.spreadsheets": "core.spreadsheets",
    "games.templatetags.room:awaited": "games.display.retired:awaited",
    "games.templatetags.room:host_name": "games.display.retired:host_name",
    "games.templatetags.room:seated": "games.display.retired:seated",
    "games.views.access:MAX_READS": "core.limits:FINISHED_GAMES.rate",
    "games.views.access:signed_in_user": "accounts.sessions:signed_in_user",
    "games.views.chat": "games.views.game",
    "games.views.game:MAX_POLLS": "core.limits:POLLS.rate",
    "games.views.hint": "games.views.game",
    "games.views.hint:MAX_HINTS": "core.limits:HINTS.rate",
    "games.views.history:MAX_EXPORTS": "core.limits:HISTORY_EXPORTS.rate",
    "games.views.lobby": "lobby.views",
    "games.views.lobby:MAX_NEW_TABLES": "core.limits:NEW_TABLES.rate",
    "games.views.lobby:TOO_MANY": "core.limits:NEW_TABLES.sentence",
    "games.views.lobby:new_table": "games.views.new_table:new_table",
    "games.views.lobby:play_bots": "games.views.new_table:play_bots",
    "games.views.replay:MAX_STEPS": "core.limits:REPLAY_STEPS.rate",
    "games.views.review:MAX_GRAPHS": "core.limits:ACCURACY_GRAPHS.rate",
    "games.views.summary:MAX_SHARES": "core.limits:SHARES.rate",
    "games.words": "games.display.words",
    "games.words.advice": "games.display.words.advice",
    "games.words.house_rules": "games.display.words.house_rules",
    "games.words.lists": "games.display.words.lists",
    "games.words.review": "games.display.words.review",
    "games.words.verdict": "games.display.words.verdict",
    "leagues.forms.clubs": "leagues.clubs.forms",
    "leagues.forms.clubs:LineField": "core.forms:LineField",
    "leagues.forms.corrections": "leagues.standings.forms",
    "leagues.forms.nights": "leagues.nights.forms.nights",
    "leagues.forms.schedule": "leagues.seasons.forms.schedule",
    "leagues.forms.seasons": "leagues.seasons.forms.seasons",
    "leagues.forms.sheets": "leagues.imports.forms",
    "leagues.forms.tables": "leagues.nights.forms.tables",
    "leagues.forms.tables:KitchenForm": "leagues.nights.forms.tables:CounterForm",
    "leagues.hooks": "leagues.change",
    "leagues.live.cards": "leagues.nights.cards",
    "leagues.live.screen": "leagues.nights.big_screen",
    "leagues.live.screen:MAX_OPENINGS": "core.limits:BIG_SCREENS.rate",
    "leagues.live.wiring": "leagues.apps",
    "leagues.models.club:MAX_MEMBERS": "leagues.limits:MAX_MEMBERS",
    "leagues.models.season:MAX_NIGHTS": "leagues.limits:MAX_NIGHTS",
    "leagues.permissions": "leagues.clubs.access",
    "leagues.seating.search": "leagues.seating.draw",
    "leagues.services.calendar": "leagues.seasons.services.calendar",
    "leagues.services.change": "leagues.change",
    "leagues.services.check_in": "leagues.nights.services.check_in",
    "leagues.services.closing_time": "leagues.nights.services.closing_time",
    "leagues.services.clubs": "leagues.clubs.services.clubs",
    "leagues.services.corrections": "leagues.standings.services.corrections",
    "leagues.services.demo": "leagues.demo",
    "leagues.services.draws": "leagues.nights.services.draws",
    "leagues.services.finals": "leagues.seasons.services.finals",
    "leagues.services.floor": "leagues.nights.services.seating_plan",
    "leagues.services.floor:Floor": "leagues.nights.services.seating_plan:SeatingPlan",
    "leagues.services.floor:floors_of": "leagues.nights.services.seating_plan:plans_of",
    "leagues.services.members": "leagues.clubs.services.members",
    "leagues.services.merging": "leagues.clubs.services.merging",
    "leagues.services.online": "leagues.nights.services.online",
    "leagues.services.online:GRACE": "leagues.nights.services.no_shows:GRACE",
    "leagues.services.online:LAST_CALL": "leagues.nights.services.no_shows:LAST_CALL",
    "leagues.services.pairs": "leagues.nights.services.short_tables",
    "leagues.services.personal_data": "leagues.clubs.services.personal_data",
    "leagues.services.race": "leagues.standings.services.by_night",
    "leagues.services.race:Race": "leagues.standings.services.by_night:ByNight",
    "leagues.services.reminders": "leagues.seasons.services.reminders",
    "leagues.services.reminders:MAX_TO_ONE_ADDRESS": "core.limits:REMINDERS.rate",
    "leagues.services.reseat": "leagues.nights.services.reseat",
    "leagues.services.results": "leagues.standings.services.results",
    "leagues.services.room": "leagues.nights.services.in_person",
    "leagues.services.room:members_at": "leagues.standings.services.results:members_at",
    "leagues.services.rsvp": "leagues.seasons.services.schedule",
    "leagues.services.schedule": "leagues.seasons.services.schedule",
    "leagues.services.seasons": "leagues.seasons.services.seasons",
    "leagues.services.sheets": "leagues.imports.services",
    "leagues.services.sheets.effect": "leagues.imports.services.effect",
    "leagues.services.sheets.effect:MAX_NAMED": "leagues.imports.services.plan:MAX_NAMED",
    "leagues.services.sheets.exporting": "leagues.imports.services.exporting",
    "leagues.services.sheets.importing": "leagues.imports.services.importing",
    "leagues.services.sheets.importing:EVENING": "leagues.imports.services.storing:EVENING",
    "leagues.services.sheets.importing:KEPT_FOR": "leagues.imports.services.uploads:KEPT_FOR",
    "leagues.services.sheets.importing:NIGHT_LASTS": "leagues.imports.services.storing:NIGHT_LASTS",
    "leagues.services.sheets.importing:keep": "leagues.imports.services.retired:keep",
    "leagues.services.sheets.importing:sheet_in": "leagues.imports.services.retired:sheet_in",
    "leagues.services.sheets.importing:uploads_of": "leagues.imports.services.uploads:uploads_of",
    "leagues.services.sheets.names": "leagues.imports.services.names",
    "leagues.services.sheets.names:Doubt": "leagues.imports.services.names:UnsureName",
    "leagues.services.sheets.names:match_names": "leagues.imports.services.retired:match_names",
    "leagues.services.sheets.names:sheet_id": "leagues.imports.services.register:sheet_id",
    "leagues.services.sheets.plan": "leagues.imports.services.plan",
    "leagues.services.sheets.plan:Scores": "leagues.imports.services.stored:Scores",
    "leagues.services.sheets.plan:night_keys": "leagues.imports.services.stored:night_keys",
    "leagues.services.sheets.plan:scores_at": "leagues.imports.services.stored:scores_at",
    "leagues.services.sheets.plan:tables_in": "leagues.imports.services.stored:tables_in",
    "leagues.services.standings": "leagues.standings.services.standings",
    "leagues.sheets.files:INVISIBLE": "leagues.sheets.tidying:INVISIBLE",
    "leagues.sheets.files:MARKS": "leagues.sheets.retired:MARKS",
    "leagues.sheets.files:MOST_NAMED": "leagues.sheets.workbook:MOST_NAMED",
    "leagues.sheets.files:RULE": "leagues.sheets.tidying:RULE",
    "leagues.sheets.files:SEPARATORS": "leagues.sheets.delimited:SEPARATORS",
    "leagues.sheets.files:TOO_LONG": "leagues.sheets.tidying:TOO_LONG",
    "leagues.sheets.files:UNSAVED": "leagues.sheets.workbook:UNSAVED",
    "leagues.sheets.files:WESTERN": "leagues.sheets.retired:WESTERN",
    "leagues.sheets.files:WORD": "leagues.sheets.retired:WORD",
    "leagues.sheets.files:pages_of": "leagues.sheets.retired:pages_of",
    "leagues.sheets.headings:header_of": "leagues.sheets.retired:header_of",
    "leagues.sheets.sheet:MAX_NAME": "leagues.limits:MAX_NAME",
    "leagues.sheets.sheet:MAX_NIGHTS": "leagues.limits:MAX_NIGHTS",
    "leagues.sheets.sheet:MAX_PEOPLE": "leagues.limits:MAX_MEMBERS",
    "leagues.sheets.sheet:MAX_REASON": "leagues.limits:MAX_REASON",
    "leagues.templatetags.league_tables": "leagues.templatetags.league",
    "leagues.templatetags.rsvp": "leagues.templatetags.league",
    "leagues.urls.clubs": "leagues.clubs.urls",
    "leagues.urls.nights": "leagues.nights.urls",
    "leagues.urls.seasons": "leagues.seasons.urls",
    "leagues.urls.sheets": "leagues.imports.urls",
    "leagues.urls.standings": "leagues.standings.urls",
    "leagues.urls.tables": "leagues.nights.urls",
    "leagues.views.access": "leagues.clubs.access",
    "leagues.views.access:MAX_POSTS": "core.limits:CLUB_CHANGES.rate",
    "leagues.views.clubs": "leagues.clubs.views.clubs",
    "leagues.views.clubs:MAX_JOINS": "core.limits:CLUB_JOINS.rate",
    "leagues.views.clubs:MAX_NEW_CLUBS": "core.limits:NEW_CLUBS.rate",
    "leagues.views.clubs:club_page": "leagues.seasons.views.club:club_page",
    "leagues.views.corrections": "leagues.standings.views.corrections",
    "leagues.views.kitchen": "leagues.nights.views.lives_counter",
    "leagues.views.members": "leagues.clubs.views.members",
    "leagues.views.nights": "leagues.nights.views.nights",
    "leagues.views.nights:Line": "leagues.nights.views.nights:CheckInRow",
    "leagues.views.records": "leagues.standings.views.records",
    "leagues.views.records:NAMED": "leagues.standings.services.night_summary:CLIMBERS",
    "leagues.views.records:PAGE": "leagues.history.views.steps:PAGE",
    "leagues.views.records:season_history": "leagues.history.views.season:season_history",
    "leagues.views.schedule": "leagues.seasons.views.schedule",
    "leagues.views.screen": "leagues.nights.views.screen",
    "leagues.views.seasons": "leagues.seasons.views.seasons",
    "leagues.views.seasons:divisions": "leagues.seasons.views.divisions:divisions",
    "leagues.views.seasons:next_season": "leagues.seasons.views.divisions:next_season",
    "leagues.views.seasons:refusals_on": "core.forms:refusals_on",
    "leagues.views.seating": "leagues.nights.views.seating",
    "leagues.views.sheets": "leagues.imports.views",
    "leagues.views.sheets:FORMATS": "core.spreadsheets:CONTENT_TYPES",
    "leagues.views.sheets:MAX_EXPORTS": "core.limits:SHEET_EXPORTS.rate",
    "leagues.views.sheets:MAX_READS": "core.limits:SHEET_READS.rate",
    "leagues.views.standings": "leagues.standings.views.standings",
    "leagues.views.standings:MAX_READS": "core.limits:STANDINGS.rate",
    "leagues.views.standings_files": "leagues.standings.views.downloads",
    "leagues.views.standings_files:FORMATS": "core.spreadsheets:CONTENT_TYPES",
    "leagues.views.standings_files:NOT_XML": "core.spreadsheets:NOT_XML",
    "leagues.views.tables": "leagues.nights.views.tables",
    "leagues.views.tables:night_close": "leagues.nights.views.closing:night_close",
}
# Packages whose modules have all gone their own ways.
EMPTIED = ("leagues.forms", "leagues.live", "leagues.services", "leagues.views")

_PARENTS = {old.rpartition(".")[0] for old in MOVED if ":" not in old}
# What left a module or was renamed, by the name that the module has today.
_GONE_FROM: dict[str, dict[str, str]] = {}
for _old, _new in MOVED.items():
    _module, _, _name = _old.partition(":")
    if _name:
        _GONE_FROM.setdefault(MOVED.get(_module, _module), {})[_name] = _new


def _look_up(module: str, name: str) -> Any:
    if name not in _GONE_FROM[module]:
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    return resolve_name(_GONE_FROM[module][name])


class _OldModule(Loader):
    def exec_module(self, module: ModuleType) -> None:
        if new := MOVED.get(module.__name__):
            sys.modules[module.__name__] = import_module(new)


class _WithOldNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        if self.name in _GONE_FROM:
            vars(module)["__getattr__"] = partial(_look_up, self.name)
        if self.name in _PARENTS:  # it may have been a package, and be one no longer
            vars(module).setdefault("__path__", [])


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in MOVED or name in EMPTIED:
            return ModuleSpec(name, _OldModule(), is_package=name in _PARENTS)
        spec = PathFinder.find_spec(name, path) if name in _GONE_FROM or name in _PARENTS else None
        if spec and spec.origin:
            spec.loader = _WithOldNames(name, spec.origin)
        return spec


sys.meta_path.insert(0, _Finder())
