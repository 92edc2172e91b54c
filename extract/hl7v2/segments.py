"""Messages and their segments, mended where senders commonly break them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import hl7

from chronicle.core.errors import UnreadableError
from extract.fhir.converted import iso, present, system_uri
from extract.fhir.elements import Json

_RUN_ON = "PID|PV1|ORC|OBR|OBX|NTE|SPM|DG1|AL1|TXA"
_STATUSES = frozenset("ACDFINOPRSUWX")


@dataclass(frozen=True, slots=True)
class Segment:
    message: Any  # the library's, which knows the delimiters
    fields: list[str]  # numbered as the standard numbers them
    pointer: str

    @property
    def name(self) -> str:
        return self.fields[0]

    def raw(self, number: int) -> str:
        value = self.fields[number] if number < len(self.fields) else ""
        return "" if value == '""' else value

    def repeats(self, number: int) -> list[list[str]]:
        """Each repetition's components, as far as their first subcomponent, padded to be safe to index."""
        _, _, repetition, component, subcomponent = self.message.separators
        return [
            [self._unescaped(part.partition(subcomponent)[0]).strip() for part in repeat.split(component)] + [""] * 9
            for repeat in self.raw(number).split(repetition)
        ]

    def get(self, number: int, component: int = 1) -> str:
        return self.repeats(number)[0][component - 1]

    def date(self, *numbers: int) -> str | None:
        return next(filter(None, (iso(self.raw(number)) for number in numbers)), None)

    def text(self, number: int) -> str:
        """Text, in which a stray delimiter is only itself. A repetition is a new line, but "~3 cm" is not."""
        repetition = re.escape(self.message.separators[2])
        return self._unescaped(re.sub(rf"(?<![ (]){repetition}|{repetition}(?! ?\d)", "\n", self.raw(number)))

    def concept(self, number: int) -> Json:
        _, _, repetition, component, _ = self.message.separators
        parts = [
            self._unescaped(part).strip() for part in self.raw(number).partition(repetition)[0].split(component)
        ] + [""] * 9
        if not any(parts[1:]) and re.search(r"[a-z]{3}| |^[A-Z]{3,}$", parts[0]):
            return {"text": parts[0].rstrip(":")}
        codings = [
            present({"code": parts[at], "display": parts[at + 1], "system": system_uri(parts[at + 2])}) for at in (0, 3)
        ]
        return present({"coding": [coding for coding in codings if "code" in coding or "display" in coding]})

    def _unescaped(self, text: str) -> str:
        escape = re.escape(self.message.esc)
        if self.message.esc not in text:
            return text

        def meaning(found: re.Match[str]) -> str:
            if found[1].startswith("."):
                return "\n" if found[1][1:3] in ("br", "sp", "ce") else " "
            # The library logs the text round an escape that it does not know, so it sees only those that it does.
            return "" if found[1] in "HN" else str(self.message.unescape(found[0])).replace("\r", "\n")

        return re.sub(rf"{escape}([FSTREHN]|X(?:[0-9A-Fa-f]{{2}})+|\.[a-z]{{2}} ?[-+]?\d*){escape}", meaning, text)


def messages(text: str) -> Iterator[list[str]]:
    """The lines of each message, whatever their endings, and without any batch or network framing."""
    lines: list[str] = []
    separator = "|"
    for raw in re.split(r"[\r\n\x0b\x1c]+", text.replace("\ufeff", "")):
        if re.match(r"\s*MSH[^\w\s]{5}", raw):
            if lines:
                yield lines
            lines, raw = [], raw.lstrip()
            separator = raw[3]
        elif not lines or not raw.strip() or raw[:4] in (f"{name}{separator}" for name in ("FHS", "BHS", "BTS", "FTS")):
            continue
        bar = re.escape(separator)
        for line in re.split(rf"[ \t](?=(?:{_RUN_ON}){bar}\d+{bar})", raw):
            if re.match(rf"\s*[A-Z][A-Z\d]{{2}}(?:{bar}|$)", line) and (
                separator in line or not lines[-1].startswith("OBX")
            ):
                lines.append(line.lstrip())
            elif line.strip():  # a line break inside a field
                lines[-1] += f"{lines[0][6]}.br{lines[0][6]}{line}"
    if lines:
        yield lines


def segments(lines: list[str], number: int) -> list[Segment]:
    delimiters = lines[0][3:8]
    if len(set(delimiters)) < 5:
        raise UnreadableError("a message's MSH segment does not give five different delimiters")
    try:
        message = hl7.parse("\r".join(lines))
    except (hl7.ParseException, LookupError, AssertionError):
        raise UnreadableError("a message's MSH segment is damaged") from None
    found = []
    for place, segment in enumerate(message, 1):
        fields = [str(field) for field in segment]
        if fields[0] == "OBX":
            fields = _with_whole_text(fields, delimiters[0])
        found.append(Segment(message, fields, f"message[{number}]/segment[{place}]"))
    return found


def _with_whole_text(fields: list[str], separator: str) -> list[str]:
    """An unescaped separator in OBX-5 pushes the status to the right; what it pushed aside belongs to the text."""
    if len(fields) < 8 or fields[2] not in ("TX", "FT", "ST") or (len(fields) > 11 and fields[11] in _STATUSES):
        return fields
    shifts = (
        shift for shift in range(1, len(fields) - 11) if fields[11 + shift] in _STATUSES and not fields[10 + shift]
    )
    shift = next(shifts, 0)
    return [*fields[:5], separator.join(fields[5 : 6 + shift]), *fields[6 + shift :]]
