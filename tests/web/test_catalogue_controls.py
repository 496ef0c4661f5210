"""The catalogue is extended from forms, or from a file."""

import pytest

from browsing import PHONE, assert_usable, opens, press, send
from controlling import address, confirmed, controls, id_of
from controlling import send as send_form
from edad.cli.web.controls import Form
from edad.cli.web.page_context import PageContext
from edad.ledger.core.audience import GM


def define(game, section, button, **values):
    """The other fields keep what the form shows. Gives the section as it then is."""
    offer = address(game, "catalogue", button, section)
    [control] = [one for one in controls(game, "catalogue", section) if one.address == offer]
    shown = {p.id: p.default or "" for p in control.parameters}
    fields = {f"value:{id}": value for id, value in (shown | values).items()}
    asked = send_form(game, offer, GM, fields)
    assert send_form(game, offer, GM, fields | confirmed(asked)) is None
    return game("catalogue")[section]


def test_a_skill_and_a_feat_are_added_then_changed(cast):
    name = "Art d'équiter"
    skills = define(cast, "skills", "new skill", name=name, attribute="dex", neighbours="taming")
    assert (skills[name]["attribute"], skills[name]["neighbours"]) == ("dex", ["taming"])
    assert define(cast, "skills", name, neighbours="")[name]["neighbours"] == []

    more = {"more-bonus": name, "more-bonus-by": "2", "more-ranks": "axe", "more-ranks-by": "3"}
    feat = define(cast, "feats", "new feat", name="Centaure", text='Dit "hue"', **more)["Centaure"]
    assert (feat["bonus"], feat["ranks"], feat["text"]) == ({name: 2}, {"axe": 3}, 'Dit "hue"')
    change = {"ranks:axe": "0", "more-bonus": "hp", "more-bonus-by": "1", "repeatable": "yes"}
    feat = define(cast, "feats", "Centaure", **change)["Centaure"]
    assert (feat["bonus"], feat["ranks"], feat["repeatable"]) == ({name: 2, "hp": 1}, {}, True)


def test_an_item_takes_from_its_model_all_that_is_left_blank(cast):
    items = define(cast, "items", "new weapon", name="rapière", like="sword", critical="18")
    assert items["rapière"] == items["sword"] | {"name": "rapière", "critical": 18, "changed": True}
    assert define(cast, "items", "new object", name="corde", load="2")["corde"]["load"] == 2
    assert not define(cast, "items", "hatchet", thrown="")["hatchet"]["thrown"]


def test_the_preview_shows_the_figures_that_would_be_recorded(cast):
    fields = {"value:name": "rapier", "value:like": "sword", "value:damage": "3d7"}
    asked = send_form(cast, address(cast, "catalogue", "new weapon", "items"), GM, fields)
    preview = asked.partition('id="question"')[2]
    assert "Rapier" in preview and "3d7" in preview and "load" in preview
    assert "dagger" not in preview and "rapier" not in cast("catalogue")["items"]


@pytest.mark.parametrize("section", ["skills", "feats", "items"])
def test_a_form_sent_as_it_is_shown_changes_nothing(cast, section):
    for control in controls(cast, "catalogue", section):
        if control.offer.what:
            form = Form(PageContext(cast.campaign, GM, "en"), [("offer", control.address)])
            assert form.outlook.why_not.key == "catalogue.nothing-new", control.offer.what


def test_a_gm_adds_a_weapon_and_uploads_a_file(cast, serve, visit, expect):
    gm = visit(serve(cast.location, language="fr").link("gm") + "?place=settings", **PHONE)
    dialog = opens(gm, "Objets")
    assert_usable(gm)
    press(dialog, "Nouvelle arme")
    dialog.get_by_label("Nom", exact=True).fill("rapière")
    dialog.get_by_label("Modèle").select_option(label="Épée")
    assert_usable(gm)
    press(dialog, "Voir")
    send(dialog, "Oui")
    dialog = opens(gm, "Importer")
    dialog.get_by_role("radio", name="Des compétences").check()
    file = {"name": "a.toml", "mimeType": "text/plain", "buffer": b"[items.plate]\nguard = 16"}
    dialog.get_by_label("Fichier", exact=True).set_input_files(file)
    send(dialog, "Importer")
    items = cast("catalogue")["items"]
    assert (items["rapière"]["skill"], items["plate"]["guard"]) == ("sword", 16)


def test_in_french_a_form_says_nothing_that_would_need_a_gender(cast):
    def drawn(*where):
        return Form(PageContext(cast.campaign, GM, "fr"), [("offer", address(cast, *where))]).draw()

    assert "Aucun" not in drawn("catalogue", "new weapon", "items")
    equipping = drawn("equip", "sword", id_of(cast, "A"))
    assert "À ranger" in equipping and "Neuf" not in equipping
