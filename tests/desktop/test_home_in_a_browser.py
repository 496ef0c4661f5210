from desktop.launching import clicked


def test_the_demo_and_a_new_campaign_are_a_click_away(browser):
    with clicked() as (_, link), browser.new_context(locale="fr-FR") as window:
        page = window.new_page()
        page.goto(link)
        page.get_by_role("button", name="Essayer la démo").click()
        page.get_by_text("Brann").first.wait_for(state="attached")
        page.goto(link)
        page.get_by_label("Nom").fill("Les Marches")
        page.keyboard.press("Enter")
        page.wait_for_url(lambda url: not url.startswith(link))
        assert "Les Marches" in page.content()
