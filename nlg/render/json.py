"""A report as JSON, in the form that other programs rely on."""

from collections.abc import Mapping
from typing import Any

import orjson

from chronicle.core.export import patient_json
from chronicle.core.graph import Chronicle
from chronicle.core.report import Report, Sentence


def render(report: Report, chronicle: Chronicle, cite: bool, texts: Mapping[str, str]) -> bytes:
    def sentence(said: Sentence) -> dict[str, Any]:
        found: dict[str, Any] = {"text": said.text, "events": said.events}
        if cite:
            places = (place for id in said.events for place in chronicle.by_id[id].evidence)
            found["evidence"] = [place.model_dump(exclude_none=True) for place in places]
        return found

    content: dict[str, Any] = {"patient": patient_json(report.patient), "title": report.title}
    if report.kind == "brief":
        content["answers"] = {key: sentence(answer) for key, answer in report.answers.items()}
    content |= {
        "spine": report.spine,
        "sections": [
            {
                "title": section.title,
                "style": section.style,
                "paragraphs": [
                    {"label": paragraph.label, "sentences": [sentence(said) for said in paragraph.sentences]}
                    for paragraph in section.paragraphs
                ],
                "remarks": section.remarks,
            }
            for section in report.sections
        ],
        "omitted": report.omitted,
        "omitted_events": report.omitted_events,
        "conflicts": [{"events": conflict.events, "text": conflict.text} for conflict in report.conflicts],
        "notices": [*(r for s in report.sections if s.style == "heading" for r in s.remarks), *report.notices],
    }
    if report.text is not None:
        content["text"] = report.text
    return orjson.dumps(content, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)
