"""Work that is shared among processes gives what `map` would."""

from itertools import islice

import pytest

from edad.projections.processes import shared_out


@pytest.mark.parametrize("processes", [None, 1, 3])
def test_results_come_in_order_and_an_error_only_in_its_turn(processes):
    results = shared_out(int, [*map(str, range(50)), "many", "51"], processes)
    assert list(islice(results, 50)) == list(range(50))
    with pytest.raises(ValueError, match="many"):
        next(results)
