"""Makes a character by asking, step by step. Nothing is recorded until the last answer."""

import re
from collections.abc import Callable
from contextlib import suppress

from edad.cli.language.call import Call
from edad.cli.language.output import Output, faint, heading
from edad.cli.language.params import only_keys, split_keys
from edad.cli.language.purchases import purchase_of
from edad.cli.language.screens.sheet import sheet_screen
from edad.cli.language.words import split_words
from edad.ledger.characters.commands import AddCharacter
from edad.ledger.characters.sheet_commands import Equip
from edad.ledger.core import lookup
from edad.ledger.core.command import Command
from edad.ledger.core.keys import is_yes
from edad.ledger.core.system import load_system
from edad.ledger.messages import Joined, Message, word
from edad.ledger.refusal import Refusal
from edad.projections.characters import wording
from edad.projections.characters.sheet import Sheet, sheet_of

# The commands that would make the character, its addition first.
Draft = tuple[AddCharacter, *tuple[Command, ...]]
_DESCRIBED_BY = ("people", "trade", "faith")
# Attributes come first and feats last, as each may need what comes before it.
_BOUGHT = ("attribute", "skill", "feat")
# A comma that is not a decimal one, as in 1,5.
_COMMA = re.compile(r"(?<![0-9]),|,(?![0-9])")


def _read_stats(text: str) -> dict[str, str]:
    """`int 16, dex 12` reads as `int=16 dex=12`."""
    pairs: list[str] = []
    name: list[str] = []
    for typed in split_words(_COMMA.sub(" ", text)):
        if "=" in typed or (name and re.match(r"[+-]?[0-9]", typed)):
            pairs.append(" ".join([*name, typed if "=" in typed else f"={typed}"]))
            name = []
        else:
            name.append(typed)
    return only_keys([*pairs, *name])


class Interview:
    def __init__(self, call: Call, ask: Callable[[str], str], begun: AddCharacter) -> None:
        self._call = call
        self._ask = ask
        self._campaign = call.context.campaign
        self._draft: Draft = (begun,)
        self._warned: list[str] = []

    def run(self) -> Output:
        self._show(faint(Message("interview.welcome")))
        while not self._take(Message("interview.name"), lambda name: self._with(name=name)):
            self._show(faint(Message("interview.needs-name")))
        if self._added.role == "pc" and self._added.player is None:
            self._take(Message("interview.player"), lambda player: self._with(player=player))
        for factor in _DESCRIBED_BY:
            self._describe(word(f"affinity.factor.{factor}"))
        self._show("", [Joined([row.name, row.value]) for row in wording.stats(self._sheet())])
        self._take(Message("interview.stats"), lambda text: self._set(_read_stats(text)))
        # An NPC with no karma is given its skills, and does not buy them.
        for kind in _BOUGHT if self._sheet().character.karma > 0 else ():
            self._shop(kind)
        self._equip()
        self._show("", *sheet_screen(self._sheet(), self._call.language, shopping=False), "")
        if not self._agrees(Message("interview.confirm"), default=True):
            raise Refusal("interview.dropped")
        return self._campaign.batch(self._record)

    @property
    def _added(self) -> AddCharacter:
        return self._draft[0]

    def _with(self, **fields: object) -> Draft:
        return self._added.model_copy(update=fields), *self._draft[1:]

    def _set(self, keys: dict[str, str]) -> Draft:
        return self._with(keys=self._added.keys | keys)

    def _describe(self, factor: object) -> None:
        key = Message("told.text", text=factor).render(self._call.language)
        self._take(Message("interview.factor", factor=factor), lambda text: self._set({key: text}))

    def _shop(self, kind: str) -> None:
        def bought(text: str) -> Draft:
            def read() -> Command:
                for command in self._draft:
                    self._call.send(command)
                state = self._campaign.state()
                return purchase_of(state, self._added.name, kind, split_words(text))

            return *self._draft, self._campaign.rehearse(read)

        shown = None
        while True:
            sheet = self._sheet()
            if (prices := wording.purchases(sheet, self._call.language, kind)) != shown:
                for row in (shown := prices):
                    self._show("", heading(row.name), row.value)
            question = Message(f"interview.{kind}", karma=sheet.character.karma)
            if not self._take(question, bought):
                return

    def _equip(self) -> None:
        state = self._campaign.state()
        system = load_system(state.system)
        listed = (one.id for one in system.catalogue.listings(state) if one.kind == "item")
        self._show("", [system.words.name("item", id) for id in listed])

        def equipped(text: str) -> Draft:
            items = (split_keys(split_words(part)) for part in _COMMA.split(text) if part.strip())
            who = self._added.name
            draft = self._draft
            for words, keys in items:
                draft = (*draft, Equip(who=who, item=" ".join(words), keys=keys))
            return draft

        while self._take(Message("interview.item"), equipped):
            pass

    def _take(self, question: Message, amended: Callable[[str], Draft]) -> bool:
        """Asks until the rules accept an answer, and the user its warnings. False if blank."""
        while answer := self._answer(question):
            try:
                _, warnings = self._rehearse(draft := amended(answer))
            except Refusal as refusal:
                self._show(refusal.message)
                continue
            said = [warning.render(self._call.language) for warning in warnings]
            if new := [text for text in said if text not in self._warned]:
                self._show(*new)
                if not self._agrees(Message("interview.keep"), default=False):
                    continue
            self._draft, self._warned = draft, said
            return True
        return False

    def _agrees(self, question: Message, *, default: bool) -> bool:
        while answer := self._answer(question):
            with suppress(Refusal):
                return is_yes(answer, question)
        return default

    def _answer(self, question: Message) -> str:
        return self._ask(question.render(self._call.language)).strip()

    def _show(self, *lines: object) -> None:
        self._call.context.announce(Output({}, lines), self._call.language, False)

    def _sheet(self) -> Sheet:
        return self._rehearse(self._draft)[0]

    def _rehearse(self, draft: Draft) -> tuple[Sheet, list[Message]]:
        def tried() -> tuple[Sheet, list[Message]]:
            warnings = [w for command in draft for w in self._call.send(command).warnings]
            state = self._campaign.state()
            character = lookup.many(state, draft[0].name)[0]
            return sheet_of(state, load_system(state.system), character), warnings

        return self._campaign.rehearse(tried)

    def _record(self) -> Output:
        outputs = [self._call.record(command) for command in self._draft]
        return Output(outputs[-1].data, [line for output in outputs for line in output.lines])
