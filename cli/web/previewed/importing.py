"""An import from what is uploaded. What `--map` and `--column` would say is asked as it arises."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import cast

from edad.cli.files.reading import Source, decode
from edad.cli.files.toml import mended_toml
from edad.cli.importers.characters import plan_characters
from edad.cli.importers.columns import Faults
from edad.cli.importers.karma import plan_karma
from edad.cli.importers.layout import IGNORE, Hints
from edad.cli.importers.parsed_rolls import MOST_SIDES
from edad.cli.importers.plan import Plan
from edad.cli.importers.rolls import plan_rolls, read_file
from edad.cli.web.previewed.form import Outcome, PreviewedForm
from edad.cli.web.previewed.world import WANTED, read_world
from edad.ledger.already_imported import OwnEntries
from edad.ledger.campaign import Campaign
from edad.ledger.characters.sheet_commands import ExtendCatalogue
from edad.ledger.core.parameters import Parameter, options
from edad.ledger.core.system import load_system
from edad.ledger.messages import Message
from edad.ledger.offers.forms import named
from edad.ledger.reading import Reader
from edad.ledger.refusal import Refusal
from edad.projections.rules.catalogue import changes_since
from edad.projections.view import View

_KINDS = options("web.settings.kind", ("characters", "karma", "rolls", "world"))
_CATALOGUE = options("web.settings.kind", ["catalogue"])
_WHAT = Parameter("web.settings.what", "choice", options=_KINDS, default="characters")
_SHEET = Parameter("web.settings.sheet", "text", rare=True)
_MONTH_FIRST = Parameter("web.settings.month-first", "yes-no", rare=True)
_SIDES = Parameter("web.settings.sides", "number", least=1, most=MOST_SIDES, rare=True)
_PUBLIC = Parameter("web.settings.public", "yes-no", rare=True)
_HINTS = {
    "characters": [_SHEET],
    "karma": [_SHEET, _MONTH_FIRST],
    "rolls": [_SHEET, _MONTH_FIRST, _SIDES, _PUBLIC],
    "world": [],
    "catalogue": [],
}
_MOST_NAMES = 30


@dataclass
class ImportForm(PreviewedForm):
    route = "import"
    wanted_of_a_world = WANTED
    # The speakers in the file whom no character is named after.
    _strangers: list[str] = field(default_factory=list)

    def carry_out(self, campaign: Campaign) -> Outcome | None:
        sent = dict(self.fields)
        # What was chosen before the kind was changed may be of the other sort.
        if not (name := sent.get("file")) or ("folder" in sent) != (self.what == "world"):
            return None
        if self.what == "catalogue":
            return _extend(campaign, decode(self.content, name))
        plan = self._plan(campaign, Source(self.content, name))
        speakers = cast(dict[str, dict[str, object]], plan.data.get("speakers", {}))
        self._strangers = [name for name, tied in speakers.items() if not tied["character"]]
        skipped = [Message("import.skipped", count=plan.skipped)] if plan.skipped else []
        if not plan.imported:
            return Outcome([Message("import.nothing-new"), *skipped], plan.warnings)
        # A preview is spared the rolls themselves, which may be very many.
        attached = plan.attached if self.is_confirmed else None
        receipt = campaign.send(plan.command, attached=attached)
        counted = "rolls" if self.what == "world" else self.what
        count = Message(f"import.count.{counted}", count=plan.imported)
        lines = [Message("import.would-import", count=count), *skipped, *plan.lines]
        warnings = [*plan.warnings, *receipt.warnings]
        return Outcome(lines, warnings, [Message("import.imported", count=count)])

    def parameters(self, campaign: Campaign, refusal: Refusal | None) -> list[Parameter]:
        faults = refusal.found if isinstance(refusal, Faults) else [refusal] if refusal else []
        causes = [fault.message for fault in faults]
        characters = named(c for c in campaign.state().everyone() if c.role != "model")
        unknown = _blanks(causes, "import.unknown-character", "name")
        names = sorted({*self._given("name"), *unknown, *self._strangers[:_MOST_NAMES]} - {""})
        twins = (_blanks(causes, "import.twin-columns", one) for one in ("first", "second"))
        odd = {*self._given(IGNORE), *_blanks(causes, "import.name-column", "column")}
        odd |= {f"#{number}" for numbers in twins for number in numbers}

        def asked(id: str, of: str) -> Parameter:
            title = Message(f"web.settings.ask.{id}", name=of)
            return Parameter(f"web.settings.{id}:{of}", "choice", name=title)

        has_catalogue = load_system((state := campaign.state()).system).catalogue.listings(state)
        return [
            _WHAT._replace(options=_KINDS + _CATALOGUE) if has_catalogue else _WHAT,
            *(asked("name", name)._replace(options=characters) for name in names if characters),
            *(asked(IGNORE, column)._replace(kind="yes-no") for column in sorted(odd)),
            *self._columns(causes),
            *_HINTS[self.what],
        ]

    @property
    def what(self) -> str:
        return what if (what := self.values.get(_WHAT.id, "")) in _HINTS else "characters"

    def _given(self, kind: str) -> dict[str, str]:
        answers = ((id.partition(":"), value) for id, value in self.values.items())
        return {of: value for (own, _, of), value in answers if own == kind}

    def _columns(self, causes: Iterable[Message]) -> Iterator[Parameter]:
        headers = {id: [header] for id, header in self._given("column").items()}
        for cause in causes:
            if cause.key == "import.missing-column":
                headers[str(cause.values["id"])] = cast(list[str], cause.values["known"])
        for id, known in headers.items():
            title = Message("web.settings.ask.column", what=Message(f"import.wanted.{id}"))
            choices = tuple((header, header) for header in known)
            yield Parameter(f"web.settings.column:{id}", "choice", options=choices, name=title)

    def _plan(self, campaign: Campaign, source: Source) -> Plan:
        values, name = self.values, source.label
        columns = [*self._given("column").items(), *((IGNORE, c) for c in self._given(IGNORE))]
        hints = Hints(columns, [*self._given("name").items()], values.get(_SHEET.id))
        hints.month_first, hints.public = _MONTH_FIRST.id in values, _PUBLIC.id in values
        if self.what in ("characters", "karma"):
            plan = plan_karma if self.what == "karma" else plan_characters
            return plan(campaign, source, name, hints)
        hints.sides = _SIDES.number(values[_SIDES.id]) if _SIDES.id in values else None
        is_own = OwnEntries(Reader(campaign)).holds
        if self.what == "world":
            listed = (value for field, value in self.fields if field == "part")
            parsed, digest = read_world(source, listed, hints, is_own)
        else:
            parsed, digest = read_file(source, hints, is_own)
        return plan_rolls(campaign, parsed, digest, name, hints)


def _extend(campaign: Campaign, text: str) -> Outcome:
    view = View(campaign)
    before = view.system.catalogue.listings(view.state)
    receipt = campaign.send(ExtendCatalogue(text=mended_toml(text)))
    told = changes_since(View(campaign), before)
    return Outcome(told, receipt.warnings, [Message("web.settings.catalogued")])


def _blanks(causes: Iterable[Message], key: str, blank: str) -> list[str]:
    return [str(cause.values[blank]) for cause in causes if cause.key.startswith(key)]
