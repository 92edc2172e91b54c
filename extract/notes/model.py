"""What the steps of reading a note share: sentences, the mentions in them, and groups of mentions."""

import re
from dataclasses import dataclass, field

from chronicle.core.dates import PartialDate
from chronicle.core.terms import Action, RelationType, State, Status
from chronicle.core.turns import Role
from extract.times import TimeExpression
from grammars import files
from grammars.notes import rules

TOKEN = re.compile(r"[^\W_]+|\S")
_LETTERS = {
    "problem": "P",
    "allergy": "P",
    "death": "P",
    "drug": "D",
    "intervention": "T",
    "encounter": "T",
    "investigation": "I",
}


def phrase(name: str) -> rules.Phrase:
    return rules.phrases(_site[0])[name]


# Looking the folder up in the environment for every phrase would double the time to read a note.
_site = [""]


def use_site() -> str:
    _site[0] = files.site()
    return _site[0]


@dataclass(slots=True, eq=False)
class Tie:
    type: RelationType
    target: "Mention"
    about_action: bool = False
    inferred: bool = False


@dataclass(slots=True, eq=False)
class Mention:
    """Words that name one thing. `start` and `end` hold the name; `left` and `right` take in its modifiers too."""

    start: int
    end: int
    kind: str
    name: str
    classes: tuple[str, ...] = ()
    attributes: dict[str, str] = field(default_factory=dict)
    left: int = -1
    right: int = -1
    sites: list[str] = field(default_factory=list)
    words: set[str] = field(default_factory=set)  # the adjectives before it
    guessed: bool = False  # not from the lexicon
    at: int = 0  # the place of its letter in the sentence's shape
    status: Status = "occurred"
    cue: str = ""  # what set the status
    past: bool = False
    relative: str = ""  # whose it is, where it is not the patient's
    state: State = "unknown"
    action: Action | None = None
    began: PartialDate | None = None
    ended: PartialDate | None = None
    dropped: bool = False
    implied: bool = False  # words such as "cycle 2" or "last dose", which stand for a treatment named above
    whole: "Mention | None" = None  # the regimen, or vaguer words, that it spells out
    successor: "Mention | None" = None  # the treatment that it was changed to
    ties: list[Tie] = field(default_factory=list)

    def __post_init__(self) -> None:
        if self.left < 0:
            self.left, self.right = self.start, self.end

    @property
    def letter(self) -> str:
        return _LETTERS.get(self.kind, "A")

    @property
    def real(self) -> bool:
        return self.status in ("occurred", "ordered") and not self.dropped

    @property
    def is_treatment(self) -> bool:
        return self.kind in ("drug", "intervention")

    @property
    def is_spread(self) -> bool:
        return self.kind == "problem" and self.has("metastasis", "relapse")

    def has(self, *classes: str) -> bool:
        return any(name in self.classes for name in classes)

    def tie(self, type: RelationType, target: "Mention", about_action: bool = False, inferred: bool = False) -> None:
        if target is not self and not any(t.type == type and t.target is target for t in self.ties):
            self.ties.append(Tie(type, target, about_action, inferred))


@dataclass(slots=True, eq=False)
class Group:
    """Mentions that are listed together, and so share their verb: "nausea, vomiting and fatigue"."""

    members: list[Mention]
    before: str = ""  # the shape from the previous group, or the sentence's start
    outer: "Group | None" = None  # the group whose brackets it stands in
    after: str = ""  # the shape up to the next group, or the sentence's end

    @property
    def letter(self) -> str:
        return self.members[0].letter

    @property
    def first(self) -> int:
        return self.members[0].at

    @property
    def last(self) -> int:
        return self.members[-1].at + 1


@dataclass(slots=True, eq=False)
class Sentence:
    start: int
    end: int
    line: int  # of its line, once wrapped lines are joined
    paragraph: int
    item: bool = False  # in a bulleted or numbered line
    indent: int = 0
    section: str = ""
    heading: str = ""  # in lower case, where this sentence stands straight after one
    heading_start: int = 0
    label: tuple[int, int] | None = None  # words before a colon that are no known heading
    opens_line: bool = True
    speaker: Role | None = None
    in_header: bool = False  # in a letterhead or title, where words are mostly names
    lead: "Sentence | None" = None  # the sentence that introduces the list that it is in
    anchor: PartialDate | None = None  # the day on which it was written
    retold: bool = False  # its paragraph has gone back to an earlier time
    mentions: list[Mention] = field(default_factory=list)
    times: list[TimeExpression] = field(default_factory=list)
    time_places: list[int] = field(default_factory=list)  # in the shape
    # The sentence in lower case, with a capital for each mention, "@" for each time, and no attributes.
    shape: str = ""
    subject: list[Mention] = field(default_factory=list)  # for "Dose: ..." in a form, the treatment named above
    carried: str = ""  # words from before it that govern it too
    groups: list[Group] = field(default_factory=list)
    blanks: list[tuple[int, int]] = field(default_factory=list)  # the attributes that the shape leaves out
    heading_times: list[TimeExpression] = field(default_factory=list)


@dataclass(slots=True)
class Topic:
    """The treatment last spoken of, which is what "last dose 5 July" is about."""

    treatments: list[Mention]
    sentence: Sentence
    interrupted: bool = False  # a sentence since has been about something else
    remote: bool = False  # a sentence of prose has come since


@dataclass(frozen=True, slots=True)
class Cell:
    start: int
    end: int
    column: str  # what its header says that it holds


@dataclass(slots=True)
class Note:
    """`text` and `low` keep the offsets of the original, with plain punctuation and wrapped lines joined."""

    text: str
    low: str
    sentences: list[Sentence]
    sex: str | None = None
    conversation: bool = False
    personal: bool = False  # the patient is "I" or "you"
    about_cancer: bool = False  # it has a word of oncology
    others: dict[str, str] = field(default_factory=dict)  # the first names of other people, and who they are
    asserted: set[str] = field(default_factory=set)  # the names of what it has so far said to be so
    regimen: list[Mention] = field(default_factory=list)  # what a bare "cycle 2" is a cycle of
    radiotherapy: list[Mention] = field(default_factory=list)  # what a "final fraction" is of
    topic: "Topic | None" = None
    last_named: "Topic | None" = None  # what "it" is in "it was stopped", though it was only named as a cause
    cells: list["Cell"] = field(default_factory=list)  # of tables with headers, in order
    stay: PartialDate | None = None  # the admission that a discharge summary tells of

    @property
    def mentions(self) -> list[Mention]:
        return [mention for sentence in self.sentences for mention in sentence.mentions]
