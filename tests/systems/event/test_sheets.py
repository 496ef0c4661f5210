import pytest

from edad.ledger.messages import Message


def test_a_mastery_is_a_skill_that_keeps_one_spelling(game):
    game("character add D maîtrise.Épée=2\ncharacter set D mastery.epee=3\nbuy D skill EPEE 2")
    assert game("sheet D")["skills"] == {"Épée": 5}


def test_the_domain_of_disengaging_is_one_domain_in_either_language(game):
    game('character set A "maîtrise.souplesse et précision=5"')
    assert game("sheet A")["skills"]["suppleness"] == 5


def test_a_sheet_and_a_weapon_can_be_typed_in_french(game, span):
    game("character add D force=20 agilité=25 focalisation=2 défense.contact=4 maîtrise.épée=4")
    game("equip D épée type=contact carac=force+agilité maîtrise=épée dégâts=8 pourcentage=100")
    assert span("test D épée focalisation=oui avantage=léger") == (14, 105)
    assert game("sheet D")["stats"]["defence.melee"] == 4


def test_equipping_again_replaces_the_item(game):
    game("equip A SWORD kind=melee damage=3")
    assert game("sheet A")["items"] == {"sword": {"kind": "melee", "damage": 3}}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("character set A mastery=3", "event.which-domain"),
        ("character set A mastery.=3", "event.which-domain"),
        ("character set A mastery.axe=1 mastery.Axe=2", "input.key-twice"),
        ("character set A luck=3", Message("input.unknown-key", known={"mastery.NAME"})),
        ("character set A strength=10001", Message("input.too-large", most=10000)),
        ("character set A focus=-1", Message("input.too-small", least=0)),
        ("equip A axe damage=4", "event.needs-kind"),
        ("equip A axe kind=sharp", Message("input.unknown", what=Message("word.value"))),
        ("equip A axe kind=melee stat=will+agility+strength", "event.two-stats-at-most"),
        ("equip A axe heavy", "usage.not-a-key"),
    ],
)
def test_a_faulty_sheet_is_refused_with_its_cause(game, line, cause):
    game.refuses(line, cause)


def test_the_sheet_shows_the_four_defences_and_why_takes_them_apart(game):
    game("character set A defence.melee=2\nequip A buckler defence.melee=5")
    assert list(game("sheet A")["figures"].values()) == [32, 18, 10, 9]
    terms = game("why A melee-defence")["terms"]
    assert [(t["term"], t["amount"]) for t in terms] == [
        ("Agility", 25),
        ("bonus", 2),
        ("buckler", 5),
    ]
