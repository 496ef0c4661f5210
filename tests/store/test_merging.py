"""A merge between a file and a server, either way."""


def test_a_campaign_anywhere_merges_with_a_file_and_back(place, game_at):
    there = game_at(place)
    there("backup laptop.edad\nnote club")
    laptop = game_at("laptop.edad", new=False)
    laptop("note train")
    assert there("merge laptop.edad")["merged"] == laptop(f'merge "{place}"')["merged"] == 1
    assert there("audit")["ok"]
    assert laptop("audit")["ok"]
