"""Who a Patient is, and which patient a resource is about."""

import re
from collections.abc import Iterator
from typing import Any, Literal
from urllib.parse import unquote

from chronicle.core.dates import PartialDate
from chronicle.core.person import Identifier, Person
from extract.fhir.elements import MALFORMED, Json, codes_in, extension, first, label_of, many

_SEXES: dict[str, Literal["female", "male"]] = {"female": "female", "f": "female", "male": "male", "m": "male"}
_PRONOUNS: dict[str, Literal["she", "he", "they"]] = {
    "LA29519-8": "she", "LA29518-0": "he", "LA29520-6": "they", "she": "she", "he": "he", "they": "they",
}  # fmt: skip


def person_of(url: str, patient: Json) -> Person:
    name, family, title = _name(patient)
    numbers = [part for part in many(patient.get("identifier")) if isinstance(part, dict) and part.get("value")]
    pronouns = [
        extension(part, "value") for part in many(patient.get("extension")) if "pronouns" in part.get("url", "")
    ]
    words = [*codes_in(pronouns), label_of(pronouns).lower().partition("/")[0]]
    born, born_mdy = _readings(patient.get("birthDate"))
    died, died_mdy = _readings(patient.get("deceasedDateTime"))
    return Person(
        id=str(patient.get("id") or re.split("[/:]", url)[-1]) or None,
        identifiers=tuple(Identifier(value=str(part["value"]), issuer=part.get("system") or None) for part in numbers),
        name=name,
        family=family,
        title=title,
        sex=_SEXES.get(str(patient.get("gender")).lower()),
        pronoun=next((_PRONOUNS[word] for word in words if word in _PRONOUNS), None),
        birth_date=born,
        birth_date_mdy=None if born_mdy == born else born_mdy,
        deceased=patient.get("deceasedBoolean") is True or bool(patient.get("deceasedDateTime")),
        death_date=died if died == died_mdy else None,
    )


def _readings(written: Any) -> tuple[PartialDate | None, PartialDate | None]:
    """A date read day first and month first, which in FHIR's own form are the same."""
    if (date := PartialDate.parse(written)) or not written:
        return date, date
    from extract.fhir.dates import spelt

    return spelt(str(written), "dmy"), spelt(str(written), "mdy")


def _name(patient: Json) -> tuple[str | None, str | None, str | None]:
    ranks = {"official": 0, "usual": 1, None: 2}
    names = [{"text": name} if isinstance(name, str) else name for name in many(patient.get("name"))]
    chosen = min(names, key=lambda name: ranks.get(name.get("use"), 3), default={})
    family = _fit_for_prose(many(chosen.get("family")))
    whole = " ".join(filter(None, (_fit_for_prose(many(chosen.get("given"))), family)))
    title = _fit_for_prose(many(chosen.get("prefix"))[:1]).rstrip(".")
    if "_" in family:  # a de-identified "Patient_10032725" is no surname
        return whole.replace("_", " "), None, None
    return whole or _fit_for_prose(many(chosen.get("text"))) or None, family or None, title or None


def _fit_for_prose(parts: list[Any]) -> str:
    """Without the digits that Synthea appends, the word "null", or block capitals."""
    words = [word for part in parts if part for word in str(part).split() if word.lower() != "null"]
    words = [re.sub(r"(?<=[^\W\d_]{2})\d{1,3}$", "", word) for word in words]
    return " ".join(word.title() if word.isupper() or (word.islower() and len(words) == 1) else word for word in words)


def local(reference: str) -> str:
    """A reference without its server or version: "Condition/12"."""
    if reference.startswith("urn:"):
        return reference
    if "?" in reference:
        kind, _, query = reference.partition("?")
        found = re.search(r"(?:^|&)(identifier|_id)=([^&]*)", query)
        kind, value = kind.rpartition("/")[2], unquote(found[2]) if found else query
        return f"{kind}/{value}" if found and found[1] == "_id" else f"?{value.removeprefix('|')}"
    return "/".join(reference.partition("/_history/")[0].split("/")[-2:])


def identifier_keys(identifiers: Any) -> Iterator[str]:
    """How conditional and logical references name a resource."""
    for identifier in many(identifiers):
        if isinstance(identifier, dict) and identifier.get("value"):
            if identifier.get("system"):
                yield f"?{identifier['system']}|{identifier['value']}"
            yield f"?{identifier['value']}"


def aliases(url: str, patient: Json) -> list[str]:
    """Every reference that means this patient."""
    known = [url, local(url)] if url else []
    if key := patient.get("id"):
        known += [f"Patient/{key}", f"urn:uuid:{key}", f"Patient/urn:uuid:{key}", str(key), f"#{key}"]
    if url.startswith("urn:uuid:"):
        known.append(f"Patient/{url[9:]}")
    for link in many(patient.get("link")):
        if isinstance(link, dict) and link.get("type") == "replaces" and (older := target(link.get("other"))):
            known.append(local(older))
    return [*known, *identifier_keys(patient.get("identifier"))]


def target(reference: Any) -> str | None:
    if isinstance(reference, dict):
        literal = reference.get("reference")
        return literal if type(literal) is str else next(identifier_keys(reference.get("identifier")), None)
    return reference if isinstance(reference, str) else None


def subject_of(resource: Json) -> str | None:
    """The reference to whom it is about."""
    get = resource.get
    return target(first(get("subject") or get("patient") or get("beneficiary") or get("individual") or get("for")))


def person_from(url: str, patient: Json) -> Person:
    """A damaged Patient still keeps its record apart from the others."""
    try:
        return person_of(url, patient)
    except MALFORMED:
        return Person(id=str(patient.get("id") or url) or None)


def person_called(reference: str) -> Person:
    """A patient known only by references."""
    if reference.startswith("?"):
        issuer, _, value = reference[1:].rpartition("|")
        return Person(identifiers=(Identifier(value=value, issuer=issuer or None),))
    return Person(id=re.split("[/:]", reference)[-1])


def differ(ours: Person, theirs: Person) -> bool:
    """Whether they are two people: by birth date or, without one, by a name with no word alike."""
    if ours.birth_date and theirs.birth_date:
        return not any(born and born.overlaps(ours.birth_date) for born in (theirs.birth_date, theirs.birth_date_mdy))
    our_words, their_words = (set(re.findall(r"[^\W\d_]{2,}", (one.name or "").casefold())) for one in (ours, theirs))
    return bool(our_words and len(their_words) > 1 and not our_words & their_words)
