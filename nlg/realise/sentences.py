"""From trees to sentences that know their events."""

import re
from collections.abc import Collection, Iterable, Iterator

from chronicle.core.dates import PartialDate
from chronicle.core.event import Event
from chronicle.core.graph import Chronicle
from chronicle.core.report import Paragraph, Sentence
from nlg.plan.packaging import EVENT, OTHERS, PATIENT, Clause, SentencePlan, package
from nlg.plan.trees import DATES_LISTED, Message, Tree
from nlg.realise import dates, english
from nlg.realise.patterns import fill
from nlg.realise.phrases import MODEL_MARK, Detail, described, parts_of
from nlg.realise.referring import Referrer, bracketed

_EFFECTS = ("caused", "followed by")


def cited(text: str, events: Iterable[Event]) -> Sentence:
    """A finished sentence. Whatever rests only on a model's draft says so."""
    events = list(events)
    if MODEL_MARK not in text and any(event.derived for event in events):
        text = f"{text.rstrip('.')} {MODEL_MARK}"
    return Sentence(text=english.sentence(text), events=tuple(dict.fromkeys(event.id for event in events)))


class Realiser:
    """Says one tree after another, remembering what the reader has just read."""

    def __init__(self, chronicle: Chronicle, detail: Detail, named: bool = False, to_month: bool = False) -> None:
        self._referrer = Referrer(chronicle, detail, named)
        self._to_month = to_month
        self._opened_with_date = False
        self._same_days = 0
        self._last_date: PartialDate | None = None
        self._year: int | None = None

    def paragraph(self, tree: Tree, label: str | None = None, without: Collection[Sentence] = ()) -> Paragraph:
        """`without` holds sentences that the report says elsewhere."""
        self._referrer.topic = self._referrer.outcome = ()
        self._last_date = self._year = None
        sentences = []
        for plan in package(tree):
            sentence = self._sentence(plan)
            if sentence in without:  # the next must not lean on its date or its subject
                self._referrer.topic = self._referrer.outcome = ()
                self._last_date = self._year = None
            else:
                sentences.append(sentence)
        return Paragraph(sentences=tuple(sentences), label=label)

    def _sentence(self, plan: SentencePlan) -> Sentence:
        messages = [clause.message for clause in plan.clauses]
        first, rule = messages[0], messages[0].rule
        shares_time = len({(message.start, message.end, message.days) for message in messages}) == 1
        has_tail = bool(plan.relative) or len(messages) > 1 or bool(plan.clauses[0].phrases)
        time = self._time(first) if shares_time else ""
        in_front = bool(time) and bool(first.start) and not first.days and rule.subject in (PATIENT, OTHERS)
        in_front = in_front and (has_tail or not self._opened_with_date)
        if in_front and self._opened_with_date and len(messages) == 1 and not plan.relative:
            in_front = False
        if shares_time and (len(messages) > 1 or rule.subject == OTHERS) and first.start and not first.days:
            in_front = bool(time)
        self._opened_with_date = in_front

        words = []
        for number, clause in enumerate(plan.clauses):
            own_time = self._time(clause.message) if not shares_time else ""
            if shares_time and not in_front and clause is plan.clauses[-1]:
                own_time = time
            words.append(self._clause(clause, own_time, has_verb=number == 0))
        text = _coordinated(words, gapped=rule.subject == EVENT)
        if plan.relative:
            connective, message = plan.relative
            predicate = self._clause(Clause(message), self._time(message), has_subject=False)
            if connective.rhetoric == "coordination" and rule.passive and not dates.is_bound(first.start):
                predicate = re.sub(r"^(?:was|were) ", "", predicate) if message.rule.passive else predicate
            text = fill(connective.pattern, {"nucleus": text, "satellite": predicate}, connective.entry)

        # "It was stopped" can only mean the drug, though a problem was named after it; "it caused" could mean either.
        self._referrer.has_rival = bool(plan.clauses[0].phrases) and rule.subject != EVENT
        is_clear = not (plan.relative or first.others or (has_tail and first.events[0].kind == "problem"))
        is_sole = len(messages) == 1 and (rule.subject == EVENT or is_clear)
        is_sole = is_sole and first.act != "replace" and not (plan.relative and plan.relative[1].others)
        self._referrer.topic = tuple(event.id for event in first.events) if is_sole else ()
        last = plan.relative[1] if plan.relative else first
        self._referrer.outcome = tuple(event.id for event in last.others) if last.act == "caused" else ()
        return cited(f"{time} {text}" if in_front else text, _events(plan))

    def _clause(self, clause: Clause, time: str, has_verb: bool = True, has_subject: bool = True) -> str:
        message, rule = clause.message, clause.message.rule
        subject, plural = "", False
        if rule.subject == PATIENT:
            subject, plural = self._referrer.patient() if has_verb else ("", False)
        else:
            plural = rule.subject == EVENT and self._referrer.are_several(message.events)
            plural = plural or (rule.subject == OTHERS and self._referrer.are_several(message.others))
            plural = plural or ("relative" in rule.subject and _are_several(message.facts.get("relative", "")))
            subject = self._fill(rule.subject, message) if has_subject else ""
        rest = " ".join(filter(None, (self._fill(rule.rest, message), time, self._fill(rule.after, message))))
        if has_verb:
            perfect = rule.time == "event" and dates.is_bound(message.start)
            text = english.clause(
                subject,
                rule.verb,
                rest,
                plural=plural,
                passive=rule.passive,
                perfect=perfect,
                negated=rule.negated,
                present=rule.present,
            )
        elif rule.subject == PATIENT and not rule.rest.startswith("{{"):
            text = rest.removeprefix(rule.rest.partition("{{")[0])
        else:
            text = f"{subject} {rest}".strip()
        for connective, mention in clause.phrases:
            satellite = self._referrer.name(mention.events) if mention.events else mention.words
            text = fill(connective.pattern, {"nucleus": text, "satellite": satellite}, connective.entry)
        return text

    def _fill(self, pattern: str, message: Message) -> str:
        """Only the variables that a pattern uses are worked out, since naming a thing introduces it."""
        referrer, events = self._referrer, message.events
        values: dict[str, object] = dict(message.facts)
        if "event" in pattern:
            if message.act in ("happened", "complain"):
                values["event"] = referrer.introduce(events)
            else:
                values["event"] = referrer.refer(
                    events, pattern == message.rule.subject, is_cause=message.act in _EFFECTS
                )
            if message.parts:
                referrer.introduce(message.parts)
                if parts := parts_of(events[0], message.parts):
                    values["event"] = bracketed(str(values["event"]), parts)
        if "bare" in pattern:
            referrer.introduce(events)
            names = (described(event, "key", article=False) for event in events)
            values["bare"] = english.listed(names, "or" if events[0].status == "absent" else "and")
        if "others" in pattern:
            values["others"] = (referrer.introduce if message.act == "replace" else referrer.name)(message.others)
        if "dated" in pattern:
            values["dated"] = referrer.dated(
                message.others, events[0] if "event" in message.rule.subject + pattern else None
            )
            self._last_date = self._year = None
        if "results" in pattern:
            values["results"] = referrer.results(message.others)
        if "possessive" in pattern:
            values["possessive"] = referrer.possessive()
        if "date" in pattern or "seen" in pattern:
            values |= {"date": dates.plain(message.start), "seen": dates.at(message.start)}
            self._last_date, self._year = message.start if message.act == "complain" else None, None
        return fill(pattern, values, message.rule.entry)

    def _time(self, message: Message) -> str:
        """The date, leaving out what the last date in the paragraph has already said."""
        start, end, last, year = message.start, message.end, self._last_date, self._year
        if message.rule.time == "none":
            if end:  # it has dates of its own, so the next clause cannot lean on an earlier year
                self._last_date = self._year = None
            return ""
        if start is None:
            return "(date not recorded)" if message.act == "happened" and message.events[0].real else ""
        if self._to_month:
            start, end = dates.to_month(start), end and dates.to_month(end)
        if message.rule.time == "seen":
            start = start.with_basis("began")
        self._last_date = None if end else start
        self._year = start.middle.year if not start.label and (end or start).middle.year == start.middle.year else None
        if 1 < len(message.days) <= DATES_LISTED:
            return dates.each([dates.to_month(day) if self._to_month else day for day in message.days])
        if end and (message.days or message.marks & {"trend", "now and then"}):
            often = f"{english.number_word(len(message.days))} times " if message.days else ""
            return often + dates.between(start, end)
        if end:
            return dates.period(start, end)
        if (
            "many days" in message.marks
            and start.days == 1
            and not dates.is_bound(start)
            and message.rule.verb != "start"
        ):
            return f"from {dates.plain(start, year)}"  # six cycles are not given in a day
        if last and (last.earliest, last.latest) == (start.earliest, start.latest) and start.days == 1:
            self._same_days += 1
            return "by then" if dates.is_bound(start) else ("the same day", "that day")[self._same_days % 2]
        if last and last.iso == start.iso and start.precision == "month" and start.basis == "began" and not start.label:
            self._same_days += 1
            return ("the same month", "that month")[self._same_days % 2]
        # After "9 November 2023", a bare "8 March" would be read as the next one.
        return dates.on(start, None if last and start.before(last) else year)


def _coordinated(clauses: list[str], gapped: bool) -> str:
    if len(clauses) > 1 and (gapped or " for " in clauses[-2]):
        return f"{', '.join(clauses[:-1])}, and {clauses[-1]}"
    return english.listed(clauses)


def _are_several(relatives: str) -> bool:
    return " and " in relatives or relatives.endswith("s")


def _events(plan: SentencePlan) -> Iterator[Event]:
    for clause in plan.clauses:
        yield from (*clause.message.events, *clause.message.parts, *clause.message.others)
        for _, mention in clause.phrases:
            yield from mention.events
    if plan.relative:
        yield from plan.relative[1].others
