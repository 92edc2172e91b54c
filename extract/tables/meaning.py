"""The kind, name and status of a row, however loosely they were typed."""

import re
from functools import lru_cache

from extract.tables.cells import meaning_of, tidy
from extract.tables.codes import looks_coded
from grammars.concepts import lexicon
from grammars.naming import guess, name_of

_NEEDS_NO_NAME = ("patient", "stage", "admission", "emergency", "visit", "death", "note")
_SIDE = re.compile(r"(?:(Lt?)|Rt?)\.? (?=[A-Za-z]{3})(?!CHOP|CVP)")
_BECAUSE = re.compile(r"(?i) [-–] |\s*[(:,]\s*| (?:due to|because of|for) ")


@lru_cache(maxsize=16384)
def kind_of(name: str) -> str | None:
    """The kind of thing that a name is, where the row does not say."""
    known = lexicon().find(name) or guess(name)
    kinds = ("problem", "intervention", "investigation", "drug")
    named = (name_of(kind, name) for kind in kinds)
    kind = known.kind if known else next((each.kind for each in named if lexicon().get(each.name)), None)
    return {"assessment": "result", "encounter": "visit"}.get(kind or "", kind)


def _is_a_phrase(words: str) -> bool:
    """Whether a cell is a short note that mentions something, such as "Started FOLFOX"."""
    return " " in words and any(lexicon().find(word) for word in re.findall(r"[\w-]{3,}", words[:400]))


def _kind(fields: dict[str, str], name: str) -> str | None:
    kind = meaning_of("kinds", fields.get("kind", ""))
    if not name:
        return kind or ("problem" if looks_coded(fields.get("code", "")) else None)
    if kind not in ("treatment", None):
        return kind
    known = "problem" if looks_coded(name) else kind_of(name)
    if kind:
        return "drug" if known == "drug" else "intervention"
    return (
        known
        or ("result" if "value" in fields else meaning_of("kinds", name))
        or ("note" if _is_a_phrase(name) else None)
    )


def understand(fields: dict[str, str], kind_is_written: bool) -> str | None:
    """Put a row's kind, name and status into their usual words, or say which is at fault."""
    name, written = tidy(fields.pop("name", "")), fields.get("kind", "")
    kind = _kind(fields, name)
    coded = "code" in fields or "source_code" in fields
    if kind_is_written and kind in ("problem", "investigation", "intervention", "drug") and not coded:
        # Under "Radiotherapy", the name may be missing, or be only the site.
        site = lexicon().find_site(name) if name else None
        if (site or not name) and lexicon().find(written):
            name = written
            fields |= {"site": site} if site else {}
    if name:
        # "L mastectomy" has a side; "R CHOP" and "L thyroxine" have none.
        side = _SIDE.match(name) if kind in ("problem", "intervention", "investigation") else None
        fields["name"] = ("left " if side[1] else "right ") + name[side.end() :] if side else name
    elif not coded and kind not in _NEEDS_NO_NAME:
        return "nameless"
    if "status" in fields and (len(parts := _BECAUSE.split(fields["status"], 1)) > 1):
        fields["status"] = parts[0]
        if (meaning_of("statuses", parts[0]) or "").endswith(("stop", "hold", "not_done")):
            fields.setdefault("stop_reason", parts[1].rstrip(")"))
    if kind is None or ("status" in fields and meaning_of("statuses", fields["status"]) is None):
        return "status" if kind else "kind"
    fields["kind"] = kind
    return None
