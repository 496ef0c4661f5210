"""A Foundry world is imported by choosing its folder."""

from pathlib import Path

import pytest

from browsing import PHONE, assert_usable, opens, send
from other_tools import foundry_d20, foundry_message, foundry_world, imported


def posted(site, parts, content):
    query = {"value:what": "world", "file": "Val", "folder": "yes", "part": parts}
    return site.client.post(site.link("gm") + "import", params=query, content=content).json()[
        "html"
    ]


def test_a_world_is_chosen_and_only_its_messages_are_sent(cast, serve, visit, expect):
    size = sum(file.stat().st_size for file in foundry_world().iterdir())
    Path("world/map.webp").write_bytes(bytes(10 * size))
    gm = visit(serve(cast.location, language="fr").link("gm") + "?place=settings", **PHONE)
    form = opens(gm, "Importer")
    form.get_by_role("radio", name="Un monde de Foundry").check()
    with gm.expect_request(lambda request: "part=" in request.url) as sent:
        form.get_by_label("Dossier du monde").set_input_files("world")
    assert "map.webp" not in sent.value.url
    expect(form).to_contain_text("59 jets")
    form.get_by_label("Éloïse").select_option(label="A")
    expect(form.get_by_role("cell", name="A", exact=True)).to_be_visible()
    assert_usable(gm)
    send(form, "Importer")
    assert cast("import rolls world")["skipped"] == len(imported(cast)) == 59


def test_an_older_world_keeps_its_messages_in_one_file(site):
    content = foundry_message("a", 1, "A", foundry_d20(4)).encode()
    assert "1 roll" in posted(site, f"{len(content)}:data/messages.db", content)


def test_another_folder_is_refused_by_its_own_name(site):
    assert "The folder Val holds no Foundry chat" in posted(site, [], b"")


@pytest.mark.parametrize("part", ["1:../CURRENT", "1:notes.txt", "2:CURRENT", "CURRENT"])
def test_a_file_that_is_not_as_listed_is_refused(site, part):
    assert "why-not" in (form := posted(site, part, b"x")) and "holds no" not in form
    assert "LevelDB" not in form
