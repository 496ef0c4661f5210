"""Tables that are sound must pass, or each command would quietly make them again."""

from contextlib import closing

from edad.projections.tables.checksums import check
from edad.projections.tables.engines import engine_for
from edad.projections.tables.schema import EVENT_TABLES
from support import Game


def test_tables_that_caught_up_in_steps_agree_with_their_checksums(place):
    with closing(Game(place)) as game:
        game("character add Zoé --player Anne\nroll 3d6 --by Zoé\nstats")
        game("karma reroll Zoé\nnote a|b --on Zoé\nstats\nkarma bonus Zoé brave\nundo\nstats")
        with engine_for(game.campaign.database).connect() as connection:
            for table in EVENT_TABLES:
                check(connection, table)
        assert game("stats")["rolls"] == 2
