"""The fields that hold a record's text, as `text_field` names them."""

from collections.abc import Iterable, Sequence
from itertools import islice

from lexcontrast.errors import InputError

TextField = str | Sequence[str] | None
Fields = tuple[str, ...]


def fields_named(text_field: TextField) -> Fields:
    if text_field is None or text_field == "":
        return ()
    is_one = isinstance(text_field, str) or not isinstance(text_field, Iterable)
    return tuple(dict.fromkeys(map(str, [text_field] if is_one else text_field)))


def places_of(field: str, names: Sequence[object]) -> list[int]:
    """The columns that have this name, or else have it with other capitals."""
    exact = [place for place, name in enumerate(names) if str(name) == field]
    wanted = field.casefold()
    return exact or [at for at, name in enumerate(names) if str(name).strip().casefold() == wanted]


def columns_of(fields: Fields, names: Sequence[object], where: str) -> list[int]:
    """The place of each field among `names`."""
    places = {field: places_of(field, names) for field in fields}
    missing = [field for field in fields if not places[field]]
    if missing or not fields:
        raise no_such_field(where, missing, names)
    return list(dict.fromkeys(place for found in places.values() for place in found))


def no_such_field(where: str, missing: Sequence[str], names: Iterable[object]) -> InputError:
    problem = f"has no field {missing[0]!r}" if missing else "holds records, not plain text"
    return InputError(
        f"{where} {problem}. Set text_field (--text-field) to the one with the text: "
        f"{', '.join(f'{name!r:.30}' for name in islice(names, 20))}."
    )


def not_records(where: str, fields: Fields) -> InputError:
    return InputError(
        f"{where} has no header or field {fields[0]!r}, which text_field (--text-field) names. "
        "For plain text, leave that out."
    )
