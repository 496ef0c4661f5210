"""`test`: a roll for success that is nobody's action in a fight."""

from edad.ledger.core.decision import Decision
from edad.ledger.core.names import exact_word, labelled
from edad.ledger.core.parameters import Parameter, by_id
from edad.ledger.core.parts.trials import Trial, Trials
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character, Stat
from edad.ledger.dice.rolling import Hidden, Throw, terms_of
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal
from edad.ledger.systems.common.trials import affinity_term, hidden_parts
from edad.ledger.systems.event import ranges, sheet
from edad.ledger.systems.event.keys import ROLL_KEYS, STATS, declared, stats_label
from edad.ledger.systems.event.weapons import Means, options_of, read_stats, read_values

# An action's keys that a test takes too, though it spends no action and deals nothing.
_IDLE_KEYS = ("energy", "slot")
# Those that a form shows. `dc=` is another way to write `--dc`.
_KEYS = (*(key for key in ROLL_KEYS if key != "dc"), "defence", "secret")


def _means(d: Decision, who: Character, text: str, keys: dict[str, Stat]) -> tuple[Means, str]:
    """A test names attributes, a weapon or technique, or a domain. It comes with its label."""
    system = d.system
    if not exact_word(text, system.words.labels("stat", *sheet.ATTRIBUTES)):
        if item := exact_word(text, system.words.labels("item", *who.items)):
            return Means.of(who, {**keys, "with": item}), system.words.label("item", item)
        if exact_word(text, system.words.labels("skill", "diplomacy")):
            usual: dict[str, Stat] = {"stat": "will", "mastery": "diplomacy"}
            return Means.of(who, {**usual, **keys}), system.words.label("skill", "diplomacy")
        if domain := sheet.domain_among(text, who.ranks):
            return Means.of(who, {"mastery": domain, **keys}), system.words.label("skill", domain)
    stats = read_stats(text)
    if keys.get("stat", stats) != stats:
        raise Refusal("input.key-twice", key="stat")
    return Means.of(who, {**keys, "stat": stats}), stats_label(stats)


def _oppose(
    d: Decision, trial: Trial, throw: Throw, defences: list[str]
) -> tuple[Throw, str] | None:
    """`--vs` names a defence, or else what the opponent rolls."""
    assert trial.opponent is not None
    named = exact_word(trial.opposing_skill, labelled("event.aim", sheet.DEFENCES))
    if defences or named:
        for defence in defences or [str(named)]:
            ranges.beats_defence(throw, trial.opponent, defence)
        return None
    means, subject = _means(d, trial.opponent, trial.opposing_skill, {})
    other = Throw(d, "test", ranges.success_range(means), trial.opponent)
    throw.oppose(other, "rule.check.opposed")
    return other, subject


class EventTrials(Trials):
    attribute_key = "stat"

    def parameters(self, character: Character, subject: str) -> tuple[Parameter, ...]:
        keys = by_id(*declared(*_KEYS, tested=True))
        for id in ("with", "mastery"):
            keys[id] = keys[id]._replace(options=tuple(options_of(self.system, character, id)))
        if named := tuple(option for option in keys["stat"].options if option[0] == subject):
            keys["stat"] = keys["stat"]._replace(options=named, default=subject)
        return tuple(keys.values())

    def subjects(self, state: State, character: Character) -> list[tuple[str, Message | str]]:
        """A domain is not rolled alone: it is the `mastery` of a test of one or two attributes."""
        return [(id, Message(stats_label(id))) for id in STATS]

    def test(self, d: Decision, trial: Trial) -> None:
        ranges.check_not_paused(d)
        who, opponent = trial.who, trial.opponent
        keys = read_values(d, who, trial.keys, *ROLL_KEYS, "defence", "secret", *_IDLE_KEYS)
        if idle := [key for key in _IDLE_KEYS if key in keys]:
            d.warn("event.idle-keys", keys=idle)
        if "dc" in keys and trial.dc is not None:
            raise Refusal("input.key-twice", key="dc")
        if "dc" in keys and opponent:
            raise Refusal("dice.dc-and-opponent")
        if "defence" in keys and not opponent:
            raise Refusal("event.whose-defence")
        means, subject = _means(
            d, who, trial.skill, keys | ({} if trial.dc is None else {"dc": trial.dc})
        )
        ranges.pay_for_focus(d, means)
        terms = [*affinity_term(d, trial), *terms_of(("rule.term.bonus", trial.bonus))]
        expression = ranges.success_range(means, opponent)
        throw = Throw(d, trial.purpose, expression, who, trial.against, terms)
        answer = _oppose(d, trial, throw, Means(who, keys).words("defence")) if opponent else None
        hide = [*ranges.meet_threshold(throw, means), *hidden_parts(d, trial)]
        throw.record(against=opponent or trial.toward, subject=subject, for_success=True, hide=hide)
        if answer and opponent:
            other, other_subject = answer
            # The opponent's roll would tell what the tester's keeps back.
            kept: list[Hidden] = ["outcome"] if "outcome" in hide else ["checks"] if hide else []
            other.record(against=who, subject=other_subject, hide=[*ranges.veiled(opponent), *kept])
