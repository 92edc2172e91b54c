"""What a label or code turns out to name."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from chronicle.core.terms import Status
from grammars.concepts import Concept


@dataclass(frozen=True, slots=True)
class Named:
    kind: str
    name: str
    classes: tuple[str, ...] = ()
    attributes: dict[str, str] = field(default_factory=dict)
    status: Status | None = None  # only where the label itself says so: "Suspected…", "No known…", "Family history…"

    @classmethod
    def of(cls, concept: Concept) -> "Named":
        return cls(concept.kind, concept.name, concept.classes)

    def having(self, **attributes: str | None) -> "Named":
        return replace(self, attributes=self.attributes | {key: value for key, value in attributes.items() if value})

    def classed(self, classes: Iterable[str]) -> "Named":
        return replace(self, classes=tuple(dict.fromkeys((*self.classes, *classes))))

    def narrowed(self, name: str) -> "Named":
        """A more precise thing of the same sort."""
        vague = ("generic", "histology", "drug class")
        return replace(self, name=name, classes=tuple(word for word in self.classes if word not in vague))
