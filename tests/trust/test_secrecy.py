"""Secrets with no public effect change nothing that a player sees, seals aside."""

import re
from contextlib import suppress
from itertools import count, cycle
from random import Random

import pytest

from edad.cli.language.registry import all_specs
from edad.cli.language.words import split_words
from edad.ledger.refusal import Refusal
from edad.projections.exports.formats import FORMATS
from random_play import CAST_SYSTEMS, RandomPlayer
from support import CASTS
from twins import seen, send

SECRETS = (
    "note the ferryman lies --secret",
    "note you know this ring --to Boris",
    "note what really happened --session 1 --secret",
    "roll 3d6 --by A --secret",
    "roll 1d20 --by X --for ambush --secret\nundo",
    "roll 1d20 --by B --to Boris",
    "character add Spy --npc --count 2",
    "karma against 7 a trap",
    "affinity shift X A -3 an old grudge",
    "affinity factor Y honour oaths 2",
    "give Z key",
    "encounter add Piège X=1",
    "note he lies --on X --secret\nnote a trap --on A --session next --secret",
    "thread open who is X --secret",
)
# The arguments to try with each command that reads, where it needs some or has more to show.
READINGS = {
    "encounter show": ["Piège"],
    "encounter simulate": ["Piège --runs 1"],
    "log": ["", "--session 1", "--last 5", "--character A", "--kind roll", "--grep e"],
    "sheet": ["A", "X", "Spy1", "A --html page.html --overwrite"],
    "why": ["A hp", "A karma", "X hp"],
    "character list": ["", "--all"],
    "karma statement": ["A", "X"],
    "karma review": ["", "--all", "--html page.html --overwrite"],
    "providence statement": ["A"],
    "affinity show": ["", "X A", "A X"],
    "affinity history": ["X", "A"],
    "replay": ["", "--html page.html --overwrite"],
    "stats": ["", "A", "X"],
    "status": ["", "--at 12", "--at 12a", "--at 12-Boris-a"],
    "recall": ["", "X", "A", "Spy", "ferry"],
    "export": [
        *(f"--format {id}{part}" for id in FORMATS for part in ("", " --session 1")),
        "--brief",
        "--recap",
    ],
}
_HASH = re.compile(r"[0-9a-f]{64}")


def twins(new_game, system, seed):
    """Two campaigns that are played alike, and of which the second has secrets as well."""
    plain, secretive = pair = [new_game(system, new=False) for _ in range(2)]
    secrets, requests = cycle(Random(seed).sample(SECRETS, len(SECRETS))), map(str, count())

    def both(line, seed=0):
        request = next(requests)
        for game in pair:
            send(game, line, request, seed)
        if plain.campaign.state().session:
            for secret in next(secrets).split("\n"):
                send(secretive, secret, next(requests), seed)

    for game in pair:
        game.context.create("Essai").clock = lambda: "2026-01-31T20:00:00Z"
    cast = (CASTS / f"{system}.txt").read_text("utf-8").splitlines()
    opening = ["cult add Aube", "cult join A Aube", "adventure start Quête", "session start"]
    for line in [f"init Essai --system {system}", *filter(split_words, cast), *opening]:
        both(line)
    both("note for your eyes --to Anne")
    both("thread open why")
    for game, face in zip(pair, (1, 4), strict=True):
        send(game, f"providence offer A Aube 1d4 --dice {face}", "offering")
        send(game, f"karma gamble A 1d4 --dice {face}", "gamble")
    player = RandomPlayer(plain, seed)
    both(player.opening().line)
    for _ in range(25):
        step = player.pick()
        with suppress(Refusal):
            both(_naming_its_entry(plain, step.line), step.seed)
    for line in ("fight end", "give party gold 3", "session end", "session start", "seal"):
        both(line)
    return pair


def _naming_its_entry(game, line):
    """A bare undo would take back a secret in one campaign, and a public entry in the other."""
    return f"undo {game.campaign.stream.last.entry}" if line == "undo" else line


def without_seals(text):
    """A pin differs by design, and so does each hash of the table chain from the first pin on."""
    before, pinned, after = text.partition("story.session-ended")
    return before + pinned + _HASH.sub("", after)


@pytest.mark.parametrize("system", CAST_SYSTEMS)
def test_secrets_with_no_public_effect_change_nothing_that_a_player_sees(new_game, system):
    plain, secretive = twins(new_game, system, seed=CAST_SYSTEMS.index(system))
    assert secretive.campaign.stream.head > plain.campaign.stream.head + 20
    assert seen(plain, "log --as Boris") != seen(secretive, "log --as Boris")
    for spec in (spec for spec in all_specs() if spec.reads):
        for number, arguments in enumerate(READINGS.get(spec.name, [""])):
            viewer = "table" if number % 3 == 2 else "Anne"
            if "--html" in arguments and "--html" not in spec.options:
                continue
            line = f"{spec.name} {arguments} --as {viewer}"
            one, other = (without_seals(seen(game, line)) for game in (plain, secretive))
            assert one == other, line
