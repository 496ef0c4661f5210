"""What an entry's events must hold for a text of the catalogue to be in its narration."""

from edad.ledger.core.system import System
from edad.ledger.store.types import versions_of

ANY_KIND = ""
# The texts that a narration chooses by itself, by how their keys begin, and how the kinds of the
# events that it does so for begin. The longest beginning counts. `log --grep` misses any left out.
_CHOSEN_FOR = {
    "told.": ANY_KIND,
    "told.affinity.": "affinity",
    "told.asked.": "dice.asked",
    "told.belongings.": "character",
    "told.character.": "character",
    "told.character.dies": "character.retired",
    "told.character.retires": "character.retired",
    "told.encounter.": "encounter",
    "told.entry.": "entry",
    "told.fight.": "fight",
    "told.karma.": "karma",
    "told.karma.by-attendance": "karma.shared-by-attendance",
    "told.providence.": "providence",
    "told.reroll.": "entry.rerolled",
    "told.story.": "story",
    "told.story.ahead": "story.note-filed",
    "told.story.outcome": "story.thread-closed",
    "told.story.thread-ends": "story.thread-closed",
    "belongings.purse": "character",
    "fight.paid": "fight.resource-changed",
    "fight.price": "fight.resource-changed",
    "fight.turn.comes": "fight.turn-set",
    "fight.turn.moves-on": "fight.turn-set",
    "fight.turn.to-act": "fight.turn-set",
    "import.told.": "import",
    "rule.length.told": "character.condition-added",
    "rule.numbered": ANY_KIND,
    "rule.term.penalty": ANY_KIND,
    "word.hidden": "karma.moved",
    "word.house": "karma.wagered",
    "word.surprised": "fight.joined",
    "word.yes": "character.action-saved",
}
# Keys that end with an id which the event holds, as a system's rule words and `declares` do.
_ENDING_WITH_AN_ID = (
    *("rule.", "system.", "karma.kind.", "providence.kind."),
    *("import.origin.", "typed.setting.", "option.value."),
)


def clues_to(key: str, system: System) -> list[str]:
    """One of these is in the strings of any entry told with that key, or is its `told.KIND`."""
    chosen_for = {
        **_CHOSEN_FOR,
        f"{system.id}.lead.": "dice.rolled",
        f"{system.id}.length.told": "character.condition-added",
        system.fights.order_word: "fight.turn-set",
        **system.words.chosen_for,
    }
    is_of_a_kind = key.startswith("told.") and versions_of(key.removeprefix("told."))
    # What became of an entry is shown beside its narration.
    if is_of_a_kind or key.startswith("told.fate."):
        return [key]
    if key == "told.roll.dropped":
        # Only a die that is dropped stores this field.
        return ["kept"]
    if beginning := max(filter(key.startswith, chosen_for), key=len, default=None):
        return [key, f"told.{chosen_for[beginning]}"]
    if key.startswith((f"{system.id}.", *_ENDING_WITH_AN_ID)):
        return [key.rpartition(".")[2]]
    return [key]
