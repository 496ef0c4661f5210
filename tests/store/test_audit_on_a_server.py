import pickle
from pathlib import Path

from store.faults import sql


def test_a_campaign_is_forked_restored_and_audited_on_a_server(cluster, game, game_at):
    game("note the bridge is down\nroll 1d20 --dice 7\nundo")
    seal = game("seal")["seal"]
    forked, restored = cluster.url(), cluster.url()
    game(f"fork {forked}\nexport -o all.jsonl\nrestore all.jsonl {restored}")
    game.refuses(f"fork {restored}", "store.exists")
    for url in (forked, restored):
        there = game_at(url, new=False)
        assert there(f"audit --seal {seal}")["ok"]
        assert there("export --format jsonl")["text"] + "\n" == Path("all.jsonl").read_text("utf-8")
    with pickle.loads(pickle.dumps(there.campaign)) as in_a_helper:
        assert in_a_helper.stream.last.stored == there.campaign.stream.last.stored
    there.reopen()
    sql(restored, "ALTER TABLE stored_events DISABLE TRIGGER never_changed")
    sql(
        restored,
        "UPDATE stored_events SET state = 'lost' WHERE originator_version = "
        "(SELECT MAX(originator_version) FROM stored_events)",
    )
    assert there("audit")["problems"][0]["entry"] == "5"
    assert there("fork saved")["entry"] == "4"
