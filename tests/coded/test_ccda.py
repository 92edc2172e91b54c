import pytest

ROOT = "2.16.840.1.113883.10.20.22.4"
SNOMED = 'codeSystem="2.16.840.1.113883.6.96"'


def problem(value, attributes="", more=""):
    return f"""<entry><act moodCode="EVN"><statusCode code="active"/><entryRelationship typeCode="SUBJ">
    <observation moodCode="EVN" {attributes}><templateId root="{ROOT}.4"/><code code="55607006" {SNOMED}/>{more}
    <effectiveTime><low value="201903"/></effectiveTime>{value}</observation></entryRelationship></act></entry>"""


def allergy(substance, attributes="", more=""):
    return f"""<entry><act moodCode="EVN"><entryRelationship typeCode="SUBJ"><observation moodCode="EVN" {attributes}>
    <templateId root="{ROOT}.7"/>{more}<value code="416098002" {SNOMED}/><participant><participantRole><playingEntity>
    {substance}</playingEntity></participantRole></participant></observation></entryRelationship></act></entry>"""


def drug(attributes='moodCode="EVN"', more=""):
    return f"""<entry><substanceAdministration {attributes}>{more}<consumable><manufacturedProduct>
    <manufacturedMaterial><code code="10324" displayName="tamoxifen"/></manufacturedMaterial>
    </manufacturedProduct></consumable></substanceAdministration></entry>"""


def operation(attributes, more=""):
    return f'<entry><procedure {attributes}><code code="1" displayName="Mastectomy"/>{more}</procedure></entry>'


def table(*rows):
    return (
        "<text><table>" + "".join("<tr><td>" + "</td><td>".join(row) + "</td></tr>" for row in rows) + "</table></text>"
    )


PROBLEMS, ALLERGIES, DRUGS = ("11450-4", "Problems"), ("48765-2", "Allergies"), ("10160-0", "Medications")
PROCEDURES, PLAN = ("47519-4", "Procedures"), ("18776-5", "Plan")
ASTHMA = '<value code="195967001" displayName="Asthma"/>'
NEGATED = 'negationInd="true"'
REFUSAL = '<entryRelationship typeCode="RSON"><observation><code code="PATOBJ"/></observation></entryRelationship>'


@pytest.fixture
def read(read_files, cda):
    def one(section, content):
        (source,), failures = read_files("ccda", {"summary.xml": cda((*section, content))})
        assert not failures
        return source

    return one


@pytest.mark.parametrize(
    ("section", "content", "expected"),
    [
        (PROBLEMS, problem(ASTHMA), [("asthma", "occurred")]),
        (PROBLEMS, problem(ASTHMA, NEGATED), [("asthma", "absent")]),
        (
            PROBLEMS,
            problem(f'<value code="55607006" displayName="Problem" {SNOMED}/>', NEGATED),
            [("problems", "absent")],
        ),
        (PROBLEMS, problem('<value nullFlavor="NI"/>', more="<text>No information available</text>"), []),
        (PROBLEMS, problem(ASTHMA, more='<statusCode code="nullified"/>'), []),
        (
            PROBLEMS,
            problem('<value nullFlavor="OTH"><translation displayName="Gout"/></value>'),
            [("gout", "occurred")],
        ),
        (
            PROBLEMS,
            '<text><content ID="a">Gout</content></text>'
            + problem('<value nullFlavor="UNK"><originalText><reference value="#a"/></originalText></value>'),
            [("gout", "occurred")],
        ),
        (PROBLEMS, "<text>No known problems.</text>", [("problems", "absent")]),
        (PROBLEMS, "<text>None recorded.</text>", []),
        (ALLERGIES, allergy("<name>Codeine</name>"), [("codeine", "occurred")]),
        (ALLERGIES, allergy('<code nullFlavor="NA"/>', NEGATED), [("drug allergies", "absent")]),
        (ALLERGIES, allergy("<code><originalText>Codeine</originalText></code>", NEGATED), [("codeine", "absent")]),
        (ALLERGIES, allergy('<code nullFlavor="NI"/>', NEGATED, "<text>Allergy information not available</text>"), []),
        (DRUGS, drug(), [("tamoxifen", "occurred")]),
        (DRUGS, drug('moodCode="INT"'), [("tamoxifen", "ordered")]),
        (DRUGS, drug(f'moodCode="EVN" {NEGATED}', REFUSAL), [("tamoxifen", "declined")]),
        (PLAN, drug('moodCode="INT"'), [("tamoxifen", "planned")]),
        (PLAN, operation('moodCode="INT"'), [("mastectomy", "planned")]),
        (PLAN, operation('moodCode="GOL"'), []),
        (PROCEDURES, operation(f'moodCode="EVN" {NEGATED}'), [("mastectomy", "not_done")]),
        (("10157-6", "Family history"), table(("Relative", "Condition"), ("Mother", "Gout")), [("gout", "family")]),
    ],
)
def test_negation_mood_and_null_flavours_decide_what_is_said(read, section, content, expected):
    assert [(said.name, said.status) for said in read(section, content).statements] == expected


def test_the_patient_and_a_partial_date_are_read(read):
    source = read(PROBLEMS, problem(ASTHMA))
    assert (source.person.name, source.person.birth_date.iso) == ("Ada Quill", "1960-05-17")
    assert (source.statements[0].start.iso, source.statements[0].evidence[0].pointer) == (
        "2019-03",
        "section[1]/entry[1]",
    )


def test_a_table_without_entries_is_read_by_its_headings(read):
    rows = ("Status", "Diagnosis", "Onset"), ("Resolved", "Gout", "03/04/2013"), ("Ruled out", "Asthma", "")
    gout, asthma = read(("10164-2", "History of present illness"), table(*rows)).statements
    assert (gout.name, gout.start.iso, gout.state, asthma.status) == ("gout", "2013-03-04", "resolved", "absent")


def test_an_entry_takes_its_stop_date_and_directions_from_its_row(read):
    row = table(
        ("Medication", "Directions", "Stop date"), ('<content ID="m">Tamoxifen</content>', "20 mg bd", "01/31/2020")
    )
    (said,) = read(DRUGS, row + drug(more='<text><reference value="#m"/></text>')).statements
    assert (said.state, said.end.iso) == ("stopped", "2020-01-31")


def test_prose_is_read_as_a_note(read):
    source = read(("10164-2", "History of present illness"), "<text><paragraph>She has a cough.</paragraph></text>")
    assert [said.name for said in source.statements] == ["cough"]


def test_entities_are_never_expanded(read_files, cda, tmp_path):
    (tmp_path / "other.txt").write_text("Melanoma")
    doctype = f'<!DOCTYPE a [<!ENTITY x SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    text = cda((*PROBLEMS, "<text>&x;</text>")).replace("?>", "?>" + doctype, 1)
    sources, (failure,) = read_files("ccda", {"a.xml": text})
    assert sources == []
    assert "entities" in failure.cause


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:-60], "cut short"),
        (lambda text: "<invoice/>", "not a CDA"),
        (lambda text: "<a>" * 150 + "</a>" * 150, "nested"),
    ],
)
def test_what_is_no_whole_document_is_refused_with_its_cause(read_files, cda, damage, cause):
    sources, (failure,) = read_files("ccda", {"a.xml": damage(cda((*PROBLEMS, problem(ASTHMA))))})
    assert sources == []
    assert cause in failure.cause


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_document_reads_the_same_in_any_encoding(read_files, cda, encoding):
    text = cda((*PROBLEMS, problem(ASTHMA)))
    assert read_files("ccda", {"a.xml": text.encode(encoding)}) == read_files("ccda", {"a.xml": text})


def test_a_row_that_no_entry_codes_is_read_too(read):
    rows = table(("Problem", "Status"), ('<content ID="a">Asthma</content>', "Active"), ("Gout", "Active"))
    source = read(PROBLEMS, rows + problem(ASTHMA, more='<text><reference value="#a"/></text>'))
    assert [said.name for said in source.statements] == ["asthma", "gout"]


def test_a_result_below_the_limit_of_its_test_keeps_its_sign(read):
    value = '<value><high value="0.1" unit="ng/mL" inclusive="false"/></value>'
    (said,) = read(
        ("30954-2", "Results"), f'<entry><observation><code code="2857-1"/>{value}</observation></entry>'
    ).statements
    assert (said.attributes["comparator"], said.attributes["value"]) == ("<", "0.1")
