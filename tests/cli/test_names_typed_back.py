"""Whatever the product prints as a name can be typed back, in either language and any system."""

import pytest
from tests.support import CASTS, scratch_game

from edad.ledger.core.names import normalise
from edad.ledger.core.options import options_of
from edad.ledger.core.parameters import read_parameters
from edad.ledger.core.system import SYSTEMS, load_system
from edad.ledger.messages import LANGUAGES, Message, has, render
from edad.ledger.refusal import Refusal
from edad.projections.characters.figures import figures_of, find_figure


@pytest.fixture(scope="module", params=SYSTEMS)
def cast(request):
    with scratch_game(request.param) as game:
        game((CASTS / f"{request.param}.txt").read_text("utf-8"))
        yield game, load_system(request.param), game.campaign.state()


def misread(names, read):
    """The printed names, given by id, that do not read as their id."""
    wrong = {}
    for id, name in names:
        for text in {render(name, language) for language in LANGUAGES}:
            try:
                if (found := read(text)) != id:
                    wrong[text] = found
            except Refusal as refusal:
                wrong[text] = refusal.message.key
    return wrong


def test_stats_and_skills_can_be_set(cast):
    _, system, state = cast
    skills = [each.id for each in system.catalogue.listings(state) if each.kind == "skill"]
    stats = [*system.stats, "worth", *(f"bonus.{skill}" for skill in skills)]
    names = [(id, system.words.name("stat", id)) for id in stats]
    names += ((id, system.words.name("skill", id)) for id in skills)

    def read(text):
        [id] = [id for found in system.sheets.read(state, {text: "1"}) for id in found]
        return id

    assert misread(names, read) == {}


def test_what_a_sheet_shows_can_be_tested_and_explained(cast):
    game, system, state = cast
    character = state.named("A")
    figures = list(figures_of(state, system, character))
    assert figures
    # Two numbers may share a name, which then means the first.
    for language in LANGUAGES:
        for name in (render(figure.name, language) for figure in figures):
            assert normalise(name) in map(
                normalise, find_figure(figures, character, name).spellings
            )
        for _, name in system.trials.subjects(state, character):
            try:
                game(f'test A "{render(name, language)}"')
            except Refusal as refusal:
                assert not refusal.message.key.startswith("input."), refusal


def test_what_karma_buys_can_be_granted(cast):
    _, system, state = cast
    offered = system.purchases.price_list(state, state.named("A"))
    feats = [quote.what for kind, quote in offered if kind == "feat"]
    names = [(id, system.words.name("feat", id)) for id in ("gambler", *feats)]
    assert misread(names, lambda text: system.sheets.read_feat(state, text)) == {}


def test_actions_their_keys_and_conditions(cast):
    _, system, state = cast
    rules, name = system.fights, system.words.name
    verbs = [(id, name("action", id)) for id in rules.signatures]
    assert misread(verbs, lambda text: rules.read_verb(system, text)) == {}
    for signature in filter(None, [*rules.signatures.values(), rules.any_verb]):
        own = signature.parameters
        keys = [(key.id, Message(key.label)) for key in own]
        assert misread(keys, lambda text, own=own: min(read_parameters({text: "2"}, own))) == {}
    conditions = [(id, name("condition", id)) for id in system.conditions]
    character = state.named("A")
    assert misread(conditions, lambda text: system.sheets.read_condition(character, text)) == {}


def test_options_have_french_names_and_values(cast):
    game, _, state = cast
    options = options_of(state)
    unnamed = [key for key in options if not has(f"typed.setting.{key}")]
    assert unnamed == [], "give each a French name under [setting], in a texts/typed.toml"
    for key, row in zip(options, game.text("option --lang fr").splitlines()[1:], strict=True):
        name, value, *_ = filter(None, map(str.strip, row.split("  ")))
        assert value not in ("on", "off", "roll")
        game(f'option {name} "{value}"')
        assert game(f"option {key}")["options"][key]["value"] == options[key].default


def test_an_item_of_the_catalogue_and_a_second_of_its_kind(game):
    system, state = load_system("edad"), game.campaign.state()
    items = [each.id for each in system.catalogue.listings(state) if each.kind == "item"]
    for number, id in enumerate(item for item in items if item != "bare-hands"):
        name = render(system.words.name("item", id), "fr")
        game(f'character add P{number}\nequip P{number} "{name}"')
        assert list(game(f"sheet P{number}")["items"]) == [id]
    game('character add A --item dague\nequip A dague rangé\nunequip A "dague 2"')
    assert list(game("sheet A")["items"]) == ["dagger"]


def test_a_character_goes_by_any_word_of_their_name(game):
    game('character add "Dame Ysolde"\ncharacter add "Jean d\'Arcis"\ncharacter add Arcimbold')
    assert game("sheet ysolde")["name"] == "Dame Ysolde"
    assert game("sheet arcis")["name"] == "Jean d'Arcis"
    assert game("sheet arc")["name"] == "Arcimbold"
    game('character add "Ysolde la Noire"\ncharacter add "Berthe la Noire"')
    game.refuses("sheet noire", "input.ambiguous", fits="Ysolde la Noire, Berthe la Noire")
