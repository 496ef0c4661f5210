"""What may come next on a line, for the prompt and for the shell."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from edad.cli.language.context import Context
from edad.cli.language.dispatch import HELP_WORDS, LANGUAGE_FLAGS, find_command
from edad.cli.language.purchases import KINDS
from edad.cli.language.registry import Spec, first_word, first_words, specs_of
from edad.cli.language.shorthand import expand
from edad.cli.language.shorthand.details import classify_words, keys_of
from edad.cli.language.shorthand.fights import FIGHT_WORDS
from edad.ledger.core.lookup import fitting
from edad.ledger.core.names import (
    as_typed,
    candidates,
    command_labels,
    exact_word,
    labelled,
    normalise,
    spelled,
)
from edad.ledger.core.options import options_of
from edad.ledger.core.state.campaign import State
from edad.ledger.core.system import SYSTEMS, load_system
from edad.ledger.messages import LANGUAGES, Message, Typed, render
from edad.ledger.refusal import Refusal
from edad.projections.fights.frames import Frame, frame_of

_CHARACTERS = ("NAME", "A", "B", "A,B", "A,B,…", "OTHER", "SIDE=A,B", "NAME=STAKE…")
# After one of these, a word starts again: `--side groupe=Brann,Ma`.
_SEPARATORS = ",=:"


def completions(
    context: Context, before: list[str], begun: str, *, short: bool = False
) -> list[str]:
    """The whole words that `begun` could become. `short` adds the prompt's short forms."""
    state = State()
    with suppress(Refusal):
        context.campaign.refresh()
        state = context.campaign.state()
    cut = max(map(begun.rfind, _SEPARATORS)) + 1
    kept, tail = begun[:cut], begun[cut:]

    def in_language(language: str) -> list[str]:
        offered = _Line(state, language, short).offers(before, kept, tail)
        start = normalise(tail) if tail.strip("-") else ""
        fits = dict.fromkeys(word for word in offered if normalise(word).startswith(start))
        return [kept + word for word in fits if word.startswith("-") == tail.startswith("-")]

    try:
        # What begins no word of the reader's language may begin an English one.
        return in_language(context.language) or in_language("en")
    except Refusal:
        return []


class _Line:
    def __init__(self, state: State, language: str, short: bool) -> None:
        self.state = state
        self.language = language
        self.short = short
        self.frame: Frame | None = frame_of(state) if state.open_fight else None

    def offers(self, before: list[str], kept: str, tail: str) -> Iterable[str]:
        if not before:
            moves = [*self._verbs(None), *self._said(FIGHT_WORDS), *self._fighters()]
            commands = self._said(command_labels([*first_words(), "help"]))
            return [*(moves if self.short and self.frame else []), *commands]
        if before[0].lower() in HELP_WORDS:
            return self.offers(before[1:], kept, tail) if len(before) < 3 else []
        if self.short and self.frame:
            named = fitting(before[0], [(name, name) for name in self._fighters()])
            if len(before) == 1 and len(named) == 1 and expand(before, self.state) == before:
                return self._verbs(named[0][0])
            before = expand(before, self.state)
        group = first_word(before[0])
        if len(before) == 1 and group and group not in specs_of(group):
            return self._said(command_labels(name.split()[1] for name in specs_of(group)))
        [spec], rest = find_command(before)
        if rest and rest[-1] in LANGUAGE_FLAGS:
            return LANGUAGES
        if rest and (option := spec.option(rest[-1])) and not option.is_flag:
            return self._values(option.opts[-1], str(option.metavar), kept)
        if tail.startswith("-"):
            return self._said(command_labels([*spec.options, "--json", "--lang", "--help"]))
        return self._argument(spec, classify_words(spec, rest)[0], kept)

    def _said(self, labels: Mapping[str, str]) -> list[str]:
        return [word.render(self.language) for word in as_typed(labels)]

    def _argument(self, spec: Spec, given: list[str], kept: str) -> Iterable[str]:
        if not spec.arguments or (
            len(given) >= len(spec.arguments) and spec.arguments[-1].nargs == 1
        ):
            return []
        metavar = str(spec.arguments[min(len(given), len(spec.arguments) - 1)].metavar)
        if spec.name == "buy" and given[1:]:
            kind = next((id for _, id in candidates(given[1], spelled(KINDS))), "")
            kind = [kind, *filter(None, (exact_word(word, KINDS) for word in given[2:]))][-1]
            return self._words("skill" if kept else {"attribute": "stat"}.get(kind, kind))
        if metavar == "THING [N]":
            return self._things()
        if metavar == "ACTION":
            named = candidates(given[0], [(name, name) for name in self._fighters()])
            return self._verbs(named[0][0]) if named else []
        if metavar.startswith("TARGET") and not kept:
            return self._targets(given[0]) if len(given) == 2 else self._keys(*given[:2])
        if metavar == "KEY=VALUE…" and spec.name.startswith("character") and not kept:
            return [f"{word}=" for word in (*self._words("stat"), *self._words("skill"))]
        if metavar == "WHO" and self.frame:
            command = spec.name.removeprefix("fight ")
            able = [move.who for move in self.frame.moves if move.who and move.command == command]
            return able or self._fighters()
        return self._values(spec.name, metavar, kept)

    def _values(self, name: str, metavar: str, kept: str) -> Iterable[str]:
        state = self.state
        if "|" in metavar and "=" not in metavar:
            return self._said(command_labels(metavar.split("|")))
        if name == "--system":
            return SYSTEMS
        if name in ("--feat", "--remove-feat"):
            return self._words("skill" if kept else "feat")
        if name == "--item" or metavar == "ITEM":
            return self._words("item")
        if metavar == "SKILL" or (metavar == "NAME:SKILL" and kept):
            return self._words("skill")
        if metavar == "SIDE" and self.frame:
            return [fighter.side for fighter in self.frame.fighters.values()]
        if metavar == "ENCOUNTER":
            return [encounter.name for encounter in state.encounters.values()]
        if metavar == "MODEL=N…":
            return [c.name for c in state.on_stage() if c.role != "pc" and not c.off_stage]
        if metavar == "PLAYER":
            return [*state.players, *(["table"] if name == "--as" else [])]
        if metavar == "KEY" and state.system:
            return self._said(labelled("typed.setting", options_of(state)))
        if metavar in ("FROM", "TO", "WHO…"):
            purse = [] if metavar == "WHO…" else self._said(command_labels(["purse"]))
            return [*purse, *(c.name for c in state.on_stage() if c.role != "model")]
        if metavar in (*_CHARACTERS, "NAME:SKILL") and name not in ("init", "character add"):
            party = Message("word.party").render(self.language)
            in_play = (c.name for c in state.on_stage() if not c.off_stage)
            return [*in_play, *(batch.name for batch in state.batches.values()), party]
        return state.cults if metavar == "CULT" else []

    def _things(self) -> list[str]:
        holders = (self.state.purse, *self.state.on_stage())
        return [thing for holder in holders for thing in holder.goods]

    def _words(self, kind: str) -> list[str]:
        """Rule words, by their ids in English."""
        if kind == "power":
            return [power for cult in self.state.cults.values() for power in cult.prices]
        if not self.state.system:
            return []
        system = load_system(self.state.system)
        ids = [
            listing.id for listing in system.catalogue.listings(self.state) if listing.kind == kind
        ]
        # A system with no catalogue has only what its sheets hold, and tests any of it.
        if kind == "stat" or (kind == "skill" and not ids):
            held = (key for c in self.state.on_stage() for key in (*c.stats, *c.ranks))
            ids = [*system.stats, *(held if kind == "skill" else ())]
        elif kind == "item":
            ids += (item for character in self.state.on_stage() for item in character.items)
        return [self._spelling(system.words.name(kind, id), id) for id in ids]

    def _spelling(self, name: object, id: str) -> str:
        return id if self.language == "en" else render(name, self.language)

    def _fighters(self) -> list[str]:
        fighters = self.frame.fighters.values() if self.frame else ()
        return [fighter.name for fighter in fighters if fighter.present]

    def _verbs(self, who: str | None) -> list[str]:
        """The actions that are legal now."""
        if self.frame is None:
            return []
        name = self.frame.system.words.name
        verbs = (move.verb for move in self.frame.moves if move.verb and who in (None, move.who))
        return [self._spelling(name("action", verb), verb) for verb in verbs]

    def _keys(self, who: str, verb: str) -> list[str]:
        """An action's keys. At the prompt, one that is yes or no goes by its bare word."""
        return [
            Typed(key.label, key.id).render(self.language)
            + ("" if self.short and key.kind == "yes-no" else "=")
            for key in (keys_of(self.state, who, verb) if self.frame else ())
        ]

    def _targets(self, who: str) -> list[str]:
        moves = self.frame.moves if self.frame else []
        aimed = [
            name
            for m in moves
            if normalise(m.who or "").startswith(normalise(who))
            for name in m.targets
        ]
        return [*aimed, *self._fighters()]
