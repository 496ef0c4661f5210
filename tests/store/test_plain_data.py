"""The state's classes behave as the dataclasses that they stand for."""

from dataclasses import dataclass, field

import pytest
from pydantic import TypeAdapter, ValidationError

from edad.ledger.core.state.plain import plain_data


def declared(decorator):
    class Bag:
        owner: str
        size: int | None = 3
        marks: dict[str, bool | int | tuple[str, ...]] = field(default_factory=dict)

    Bag.__qualname__ = "Bag"
    return decorator(Bag)


Plain, Stock = declared(plain_data), declared(dataclass(slots=True))


@pytest.mark.parametrize(
    "text",
    [
        '{"owner":"A"}',
        '{"owner":"A","size":3,"marks":{}}',
        '{"owner":"A","size":null,"marks":{"a":true,"b":1,"c":["x"]}}',
    ],
)
def test_it_is_read_shown_and_written_as_a_dataclass_is(text):
    def round_trip(kind):
        bag = TypeAdapter(kind).validate_json(text)
        return repr(bag), TypeAdapter(kind).dump_json(bag, exclude_defaults=True)

    assert round_trip(Plain) == round_trip(Stock)


@pytest.mark.parametrize("text", ["{}", '{"owner":1}', '{"owner":"A","marks":{"a":{}}}'])
def test_a_missing_or_mistyped_field_is_refused(text):
    with pytest.raises(ValidationError):
        TypeAdapter(Plain).validate_json(text)


def test_two_are_equal_when_their_class_and_every_field_are():
    assert Plain("A") == Plain("A", 3, {})
    assert Plain("A") not in (Plain("B"), Plain("A", 4), Plain("A", 3, {"a": 1}), Stock("A"))
