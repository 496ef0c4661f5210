import pytest

from edad.cli.language.words import split_words
from edad.ledger.core.system import SYSTEMS
from edad.ledger.messages import Message
from other_tools import lines, save
from support import CASTS, assert_says

TAB = "\t"
FRENCH = """Nom;Joueur;Rôle;Karma;For;Sag;Hache;Dons;Objets
Maë d’Orée;Anne;;-2;14,0;9;6;"Joueur; Maniement de l'arme (hache)";hache
Ogre;;PNJ;;18;;;;
"""


def test_a_row_gives_the_same_sheet_as_character_add(new_game):
    typed, read = new_game(), new_game()
    typed("""
        character add "Maë d'Orée" --player Anne karma=-2 str=14 wis=9 axe=6 --feat gambler --feat weapon-handling:axe --item axe
        character add Ogre --npc str=18
        """)  # noqa: E501
    assert read(f"import characters {save(FRENCH)}")["imported"] == 2
    for name in ("Maë", "Ogre"):
        assert read.text(f"sheet {name}") == typed.text(f"sheet {name}")
    assert "Ogre" not in read.text("log --as table")


def test_each_character_has_a_line_of_the_log(game):
    game(f"import characters {lines('name,player,str', 'Tom,Marc,12', 'Zoé,Anne,8')}")
    *_, tom, zoe = game.text("log").splitlines()
    assert "Tom joins" in tom and "12" in tom and "Zoé" not in tom
    assert "Zoé joins" in zoe and "Anne" in zoe


@pytest.mark.parametrize("system", [id for id in SYSTEMS if (CASTS / f"{id}.txt").exists()])
def test_any_system_reads_its_own_keys(new_game, system):
    cast = map(split_words, (CASTS / f"{system}.txt").read_text("utf-8").splitlines())
    words = next(words for words in cast if words[:2] == ["character", "add"])
    keys = dict(word.split("=", 1) for word in words if "=" in word)
    typed, read = new_game(system), new_game(system)
    typed("character add Tom " + " ".join(f'"{key}={value}"' for key, value in keys.items()))
    rows = [["name", *keys], ["Tom", *keys.values()]]
    read(f"import characters {lines(*map(TAB.join, rows))}")
    assert read.text("sheet Tom") == typed.text("sheet Tom")


@pytest.mark.parametrize(
    "text",
    [
        '[[personnage]]\nnom = "Tom"\nfor = 12\ndons = ["Joueur"]\ncompétences = { hache = 3 }',
        '# Mine\n[Tom]\nstr = 12\nfeats = ["gambler"]\n[Tom.skills]\naxe = 3',
        '[characters.Tom]\nstr = 12\naxe = 3\nfeats = "gambler"',
        'name\u00a0= “Tom”\nstr = 12\naxe = 3\nfeats = ["gambler"]',
    ],
)
def test_toml_is_read_in_each_of_its_natural_shapes(game, text):
    game(f"import characters {save(text)}")
    sheet = game("sheet Tom")
    assert (sheet["stats"]["str"], sheet["skills"]["axe"], sheet["feats"]) == (12, 3, ["gambler"])


def test_a_fault_in_toml_names_the_line_or_the_character_and_key(game):
    refusal = game.refuses(f"import characters {lines('[Tom]', 'str = = 1')}", "import.not-toml")
    assert "line 2" in refusal.message.values["cause"]
    wrong = save('[Tom]\nstr = "fort"')
    game.refuses(
        f"import characters {wrong}", "import.at-column", file="file.txt [Tom]", column="str"
    )


def test_one_wrong_cell_keeps_everyone_out_and_is_named(game):
    file = save("Nom,For,Dex,Dons\nTom,12,9,\nZoé,12,vive,\nLéa,,,Volant\ntom,,,")
    refusal = game.refuses(f"import characters {file}", "input.not-whole", text="vive")
    for row, column in [(3, "Dex"), (4, "Dons"), (5, "Nom")]:
        assert_says(refusal, "file.at-cell", row=row, column=column)
    assert_says(refusal, "import.name-twice")
    wrong_item = save("Nom,Objets\nTom,hache\nZoé,bazooka")
    game.refuses(f"import characters {wrong_item}", "file.at-cell", row=3, column="Objets")


def test_an_unknown_column_of_numbers_is_refused_and_one_of_prose_left_out_aloud(game):
    file = save("Nom,Âge,Muscles,Biographie\nTom,31,15,Né à Brest")
    game.refuses(f"import characters {file}", "import.name-column", column="Âge")
    data = game(f"import characters {file} --column ignore=age --column force=Muscles")
    assert "Biographie" in data["warnings"][0]
    assert game("sheet Tom")["stats"]["str"] == 15


def test_hit_points_are_not_taken_for_racial_hit_points(game):
    game.refuses(f"import characters {lines('Nom,PV', 'Tom,14')}", "import.at-column", column="PV")


def test_those_already_there_are_skipped_even_when_renamed(game):
    game(f"import characters {lines('Nom', 'Tom')}\ncharacter rename Tom Thomas")
    game("character add Zoé str=9")
    longer = save("Nom,For\nTom,3\nzoe,3\nLéa,3")
    data = game(f"import characters {longer}")
    assert (data["imported"], data["skipped"], game("sheet Zoé")["stats"]["str"]) == (1, 2, 9)


def test_it_can_be_tried_undone_and_made_again(game):
    file = save(FRENCH)
    assert game(f"import characters {file} --dry-run")["characters"] == ["Maë d'Orée", "Ogre"]
    assert game("status")["entries"] == 1
    game(f"import characters {file}\nundo")
    game.refuses("sheet Ogre", "input.unknown-none", what=Message("word.character"))
    assert game(f"import characters {file}")["imported"] == 2
    assert game("audit")["ok"]


def test_one_whom_the_gm_plays_is_an_npc_and_stays_out_of_the_tables_sight(game):
    file = lines("Nom;Joueur;Rôle", "Tom;Marc;", "Ogre;PNJ;", "Orc;MJ;", "Loup;MJ;PNJ")
    assert game(f"import characters {file}")["imported"] == 4
    assert list(game("character list --as table")["characters"]) == ["Tom"]


def test_a_column_of_words_is_left_out_even_if_its_header_is_close_to_a_key(game):
    [warning] = game(f"import characters {lines('Nom;Race', 'Tom;Nain')}")["warnings"]
    assert "left out: Race" in warning
    game.refuses(
        f"import characters {lines('Nom;Hahce', 'Zoé;4')}", "input.unknown-key-near", near={"axe"}
    )
