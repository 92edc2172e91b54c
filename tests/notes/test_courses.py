"""The two ends of a course of treatment, however they are told. Every note is written on 20 June 2024."""

import pytest

TABLE = "Regimen | Start | End | Cycles | Reason stopped\n"


def span(reading, name):
    """The first and last days that the statements about one treatment give."""
    told = [s for s in reading.statements if s.name.lower() == name.lower() and s.status == "occurred"]
    starts = sorted(s.start.iso for s in told if s.start and s.start.basis in ("began", "relative"))
    ends = sorted(s.end.iso for s in told if s.end and s.end.basis != "by")
    return starts[0] if starts else None, ends[-1] if ends else None


@pytest.mark.parametrize(
    ("text", "name", "start", "end"),
    [
        (
            "She had her eighth and last cycle of FOLFOX today. We began on 15 October 2023.",
            "folfox",
            "2023-10-15",
            "2024-06-20",
        ),
        (
            "He began CAPOX on 3 March. He took the last tablets on 25 May and we have stopped there.",
            "capox",
            "2024-03-03",
            "2024-05-25",
        ),
        (
            "He was started on docetaxel in March 2022. Treatment was completed in July 2022.",
            "docetaxel",
            "2022-03",
            "2022-07",
        ),
        (
            "She commenced carboplatin on 2 Feb 2022. She did well. The final cycle was given on 6 April 2022.",
            "carboplatin",
            "2022-02-02",
            "2022-04-06",
        ),
        (
            "He had R-CHOP, the first on 3 March 2021 and the last on 16 June 2021.",
            "r-chop",
            "2021-03-03",
            "2021-06-16",
        ),
        ("He received R-CHOP starting in March 2021 and finishing in June.", "r-chop", "2021-03", "2021-06"),
        (
            "She completed paclitaxel on 4 May 2021, having started on 19 January.",
            "paclitaxel",
            "2021-01-19",
            "2021-05-04",
        ),
        (
            "She had capecitabine from January 2023. She has been off treatment since November.",
            "capecitabine",
            "2023-01",
            "2023-11",
        ),
        (
            "He had gemcitabine from May. The dose he had on 6 June will be his last.",
            "gemcitabine",
            "2024-05",
            "2024-06-06",
        ),
        (
            "He started carboplatin for the cancer on 15 February, and completed four cycles on 26 April.",
            "carboplatin",
            "2024-02-15",
            "2024-04-26",
        ),
        ("She began fulvestrant injections and abemaciclib on 14 March.", "fulvestrant", "2024-03-14", None),
        ("Salvage R-GDP (gemcitabine, cisplatin) for relapsed lymphoma began on 27 May.", "r-gdp", "2024-05-27", None),
        (
            "He had SABR starting on 12th May and finishing on the 21st.",
            "stereotactic radiotherapy",
            "2024-05-12",
            "2024-05-21",
        ),
        ("Six cycles of paclitaxel to July 2020.", "paclitaxel", None, "2020-07"),
        ("Carboplatin 6 cycles, 14 Apr 2020 → 28 Jul 2020.", "carboplatin", "2020-04-14", "2020-07-28"),
        ("R-CHOP x 6 (Mar 21 - Jul 21)", "r-chop", "2021-03", "2021-07"),
        ("CAPOX, first cycle 2 March 2020, last cycle 27 July 2020.", "capox", "2020-03-02", "2020-07-27"),
        ("She had FEC followed by docetaxel between January and May 2018.", "docetaxel", None, "2018-05"),
        ("She started FOLFOX on 5 March and is due to finish in August.", "folfox", "2024-03-05", None),
        ("He has been on a chemotherapy holiday since March.", "chemotherapy", None, "2024-03"),
        (
            "Regimen: ABVD\nCycle 1 Day 1 - 03 Mar 2020\nCycle 6 Day 15 - 04 Aug 2020 (final)",
            "abvd",
            "2020-03-03",
            "2020-08-04",
        ),
        ("Regimen: R-CHOP\nCycles 1-6: 3 March to 16 June 2021", "r-chop", "2021-03-03", "2021-06-16"),
        ("Regimen: R-CHOP\nCourse 1: 3/3/21", "r-chop", "2021-03-03", None),
        ("Regimen: R-CHOP\nDuration: March - June 2021", "r-chop", "2021-03", "2021-06"),
        (
            "You had docetaxel. Your first treatment was on 3 March 2021 and your last was on 16 June.",
            "docetaxel",
            "2021-03-03",
            "2021-06-16",
        ),
        ("She was given six cycles of CHOP, the last of them on 16 June 2021.", "chop", None, "2021-06-16"),
        ("Sunitinib, begun in March 2021, was abandoned in July.", "sunitinib", "2021-03", "2021-07"),
        ("She had FEC-T 05-09/2019.", "fec-t", "2019-05", "2019-09"),
        ("Concurrent cisplatin x 3, last dose 6 August 2018 at 80%.", "cisplatin", None, "2018-08-06"),
        ("We discontinued pembrolizumab; last dose was 22/3/22.", "pembrolizumab", None, "2022-03-22"),
        ("Cisplatin was given on 4/5/2021, 11/5/2021 and 18/5/2021.", "cisplatin", "2021-05-04", "2021-05-18"),
        ("FOLFOX: 12 cycles; first 10/01/2022; last 20/06/2022", "folfox", "2022-01-10", "2022-06-20"),
        ("Gemcitabine C1D1 12/05/2020, C4D8 21/07/2020 (final).", "gemcitabine", "2020-05-12", "2020-07-21"),
        (
            "Docetaxel was started 4 Jan 2022 and stopped early, after the third cycle on 15 Feb.",
            "docetaxel",
            "2022-01-04",
            "2022-02-15",
        ),
        (
            "He began chemotherapy in February 2022. This consisted of cisplatin. He finished in May.",
            "cisplatin",
            "2022-02",
            "2022-05",
        ),
        (
            "She started anastrozole in 2016. This was switched to exemestane in March 2018.",
            "anastrozole",
            "2016",
            "2018-03",
        ),
        (
            "She was on tamoxifen from 2015 until her cancer relapsed in March 2019, when it was stopped.",
            "tamoxifen",
            "2015",
            "2019-03",
        ),
        ("It is now two years since she finished chemoradiation.", "chemoradiotherapy", None, "2022"),
        (
            "He received FOLFOX (fluorouracil, oxaliplatin) for rectal cancer between 20.06.2022 and 24.11.2022.",
            "folfox",
            "2022-06-20",
            "2022-11-24",
        ),
        ("Regimen: FEC-T\nStart date: 03/04/2019\nEnd date: 17/07/2019", "fec-t", "2019-04-03", "2019-07-17"),
        ("Salvage radiation therapy\nStart 5/2/2022   End 17/6/2022", "radiotherapy", "2022-02-05", "2022-06-17"),
        ("She has received radiotherapy.\nFrom 20 Jan 2020 to 07 Feb 2020", "radiotherapy", "2020-01-20", "2020-02-07"),
        (
            "Protocol: TCH\n\nCycle I: 30-07-2019\nCycle II: 20-08-2019\nCycle III: 10-09-2019 (final)",
            "tch",
            "2019-07-30",
            "2019-09-10",
        ),
        (
            "FOLFIRINOX\n12/01/2022 C1 given\n15/06/2022 C12 given. End of treatment.",
            "folfirinox",
            "2022-01-12",
            "2022-06-15",
        ),
        (
            "Cisplatin weekly\n\nWk 1 - 04/05/2021: Given.\n\nWk 5 - 01/06/2021: Given. Course complete.",
            "cisplatin",
            "2021-05-04",
            "2021-06-01",
        ),
        (
            "Docetaxel 75 mg/m2\n\n#1 07/03/23 Given.\n\n#6 20/06/23 Last docetaxel given.",
            "docetaxel",
            "2023-03-07",
            "2023-06-20",
        ),
        ("Carboplatin\nCycle\t1\t2\t3\nDate\t04/01/22\t25/01/22\t15/02/22", "carboplatin", "2022-01-04", "2022-02-15"),
        (TABLE + "FOLFIRI | 01/2021 | 04/2021 | 6 | diarrhoea", "folfiri", "2021-01", "2021-04"),
        (TABLE + "Capecitabine | | 08/2021 | 2 | diarrhoea", "capecitabine", None, "2021-08"),
        ("Date\tCycle\tRegimen\tNext due\n03/04/2023\t1\tR-CHOP\t24/04/2023", "r-chop", "2023-04-03", None),
    ],
)
def test_a_course_gets_its_first_and_last_days(read, text, name, start, end):
    assert span(read(text), name) == (start, end)


@pytest.mark.parametrize(
    "text",
    [
        "Paclitaxel, last infusion 2 June 2024, next due 23 June.",
        "She rang the helpline. She is on paclitaxel. Last cycle 12/06/2024.",
        "She is on paclitaxel. She has completed 4 cycles so far.",
        "She is on paclitaxel. She smoked for years. Stopped 2010.",
        "Paclitaxel, last infusion two weeks ago.",
        "She had paclitaxel on 5/6/2024 and 12/6/2024.",
        "She is on paclitaxel. She has had nausea since her last cycle.",
        "She is on paclitaxel. She had a rash. Finished on 3 June.",
    ],
)
def test_the_latest_dose_does_not_end_a_course(read, text):
    assert span(read(text), "paclitaxel")[1] is None


def test_an_omitted_week_is_no_dose(read):
    told = read("Cisplatin weekly\n\nWk 1 - 04/05/2021: Given.\n\nWk 2 - 11/05/2021: OMITTED.").statements
    assert {s.start.iso for s in told if s.start and s.name == "cisplatin"} == {"2021-05-04"}


def test_a_log_with_no_date_of_its_own_takes_its_year_from_the_top(read):
    text = "Year: 2022\n\n7 Mar - Temozolomide began.\n\n22 Aug, 19 Sep - Well.\n\n21 Oct - Temozolomide complete."
    assert span(read(text, date=None), "temozolomide") == ("2022-03-07", "2022-10-21")


@pytest.mark.parametrize(
    ("text", "words", "start"),
    [
        (
            "She was diagnosed with breast cancer in July 2019. She had a mastectomy in September.",
            "mastectomy",
            "2019-09",
        ),
        ("She had a mastectomy on 12 November 2019. Her MRI in September was clear.", "mri", "2023-09"),
        ("Plan: stem cell collection in August.", "stem cell", "2024-08"),
        ("Xerostomia due to radiotherapy, present since March.", "xerostomia", "2024-03"),
        ("Alopecia due to etoposide from late May.", "alopecia", "2024-05"),
        ("In the first week of April she developed mucositis.", "mucositis", "2024-04"),
        ("She has had filgrastim for the neutropenia since 19 November.", "filgrastim", "2023-11-19"),
        ("Mar - started FOLFOX\nMay - neuropathy", "neuropathy", "2024-05"),
        ("Anaemia was first seen 23/05. Ferrous sulfate was started on that date.", "ferrous", "2024-05-23"),
        ("Protocol: TCH\n\nCycle 2: 20-08-2019\n\nShe had vomiting after cycle 2.", "vomiting", "2019-08"),
        ("Mucositis due to doxorubicin (May).", "mucositis", "2024-05"),
        ("She had an ileus on 31 May, which settled after four days.", "ileus", "2024-05-31"),
        ("Biochemical recurrence of prostate cancer was diagnosed in January 2021.", "recurrence", "2021-01"),
        ("Her cancer was in remission until 3/2022 when bone metastases were found.", "metastases", "2022-03"),
        ("Date of operation: 14/07/2020\nOperation: anterior resection", "resection", "2020-07-14"),
        ("On 12/3/19 she underwent mastectomy, with re-excision on 2/4/19.", "mastectomy", "2019-03-12"),
        ("CC: Vaginal bleeding\n\nHPI: A 63 year old. Onset: April.", "bleeding", "2024-04"),
        ("Lymphoma, in remission since last year.", "lymphoma", None),
        ("Pancreatic cancer, on a break from treatment since November.", "cancer", None),
        ("In 2019 she had a mastectomy (March) and radiotherapy (October).", "radiotherapy", "2019-10"),
        ("She had a mastectomy in March 2019 and the following month started FEC.", "fec", "2019-04"),
        ("In 2019 lung metastases were found. That October he began sunitinib.", "sunitinib", "2019-10"),
        ("She had a mastectomy on 3 May 2019. Two days later she developed a fever.", "fever", "2019-05-05"),
        ("Metastatic oesophageal cancer, no treatment since April.", "cancer", None),
        ("Oncology history:\n10/2018: recurrence in the pelvis; radiotherapy", "radiotherapy", None),
        ("She has lymphoma and attended with a tight arm since last night.", "lymphoma", None),
        ("She had AC followed by paclitaxel, starting on 17 March.", "paclitaxel", None),
        ("Regimen: ABVD\n\n26/10/21 Cycle 1A given.", "cycle", "2021-10-26"),
        ("Two years after her mastectomy, in May 2021, her cancer relapsed.", "mastectomy", None),
        ("Vomiting due to cisplatin in the first cycle.", "cisplatin", None),
        ("Known AML, completed therapy in May last year.", "aml", None),
        ("She was diagnosed in July 2019 with breast cancer, and was treated with mastectomy.", "mastectomy", None),
    ],
)
def test_a_date_reaches_its_own_event_in_its_own_year(read, text, words, start):
    found = read(text)[words].start
    assert (found.iso if found and found.basis in ("began", "relative") else None) == start


@pytest.mark.parametrize(
    ("text", "source", "type", "target"),
    [
        ("Diarrhoea G3 in late May, irinotecan-induced.", "irinotecan", "caused", "diarrhoea"),
        ("Nausea on waking, temozolomide related.", "temozolomide", "caused", "nausea"),
        ("Peripheral neuropathy (numb toes), caused by oxaliplatin.", "oxaliplatin", "caused", "neuropathy"),
        ("Neuropathy from December. Caused by bortezomib.", "bortezomib", "caused", "neuropathy"),
        ("She developed tinnitus. This was put down to cisplatin.", "cisplatin", "caused", "tinnitus"),
        ("He had gemcitabine. It bought him a year, at the price of alopecia.", "gemcitabine", "caused", "alopecia"),
        ("She had docetaxel in 2020. Cycle 3 was delayed by neutropenia.", "docetaxel", "caused", "neutropenia"),
        ("Her oxaliplatin neuropathy is no better.", "oxaliplatin", "caused", "neuropathy"),
        ("Cisplatin was changed to carboplatin owing to hearing loss.", "cisplatin", "caused", "hearing loss"),
        ("FEC was complicated by sepsis requiring admission, and by mucositis.", "fec", "caused", "mucositis"),
        ("Drug   Date         Toxicity\nFEC    24/04/2023   nausea", "fec", "caused", "nausea"),
        (
            "She has pancreatic insufficiency. Creon commenced 28/03/2022 for this.",
            "creon",
            "indication",
            "insufficiency",
        ),
        ("For the liver metastases she received paclitaxel.", "paclitaxel", "indication", "metastases"),
        (
            "Nausea secondary to cisplatin. Improved with regular metoclopramide.",
            "metoclopramide",
            "indication",
            "nausea",
        ),
    ],
)
def test_a_stated_cause_or_reason_is_linked(read, text, source, type, target):
    assert [link.inferred for link in read(text).related(source, type, target)] == [False]


@pytest.mark.parametrize(
    ("text", "key", "value"),
    [
        ("Rectal cancer, cT3 N1 M0 (IIIB).", "stage", "IIIB"),
        ("SCC cervix IIB", "stage", "IIB"),
        ("Cervical cancer FIGO 2018 stage IIIC1r.", "stage", "IIIC1r"),
        ("She has stage three bowel cancer.", "stage", "III"),
        ("Thymoma, Masaoka stage II.", "stage_system", "Masaoka"),
        ("Hepatocellular carcinoma, BCLC-B.", "stage", "B"),
        ("Carcinoma of the tongue, with a level IIA node.", "stage", None),
        ("Glioblastoma, IDH-wildtype.", "marker:IDH", "wild-type"),
        ("Renal cell carcinoma, ISUP grade 3.", "grade", "3"),
        ("Bladder cancer: twenty-two lymph nodes, all negative (0/22).", "nodes", "0 of 22"),
        ("A skin ellipse measuring 33 x 6 mm bears a melanoma.", "size", None),
        ("Her cancer relapsed in January in the liver and pelvic nodes.", "site", "liver and pelvic lymph node"),
        ("Prostate cancer T2c.", "tnm", "T2c"),
        ("Her cancer relapsed, this time in the left groin.", "site", "groin"),
        ("Recurrent prostate cancer in two pelvic lymph nodes.", "site", "pelvic lymph node"),
        ("Recurrence of the cancer was detected on CT (4 May 2022), in the right lung.", "site", "lung"),
    ],
)
def test_a_cancer_is_described(read, text, key, value):
    assert next((s.attributes[key] for s in read(text).statements if key in s.attributes), None) == value


@pytest.mark.parametrize(
    ("text", "key", "value"),
    [
        ("Paclitaxel was reduced by 20 mg/m2.", "dose", None),
        ("Cumulative doxorubicin: 450 mg/m2", "dose", None),
        ("Dexamethasone 8 mg, reducing by 2 mg every 3 days.", "frequency", None),
        ("She had brachytherapy, 7 Gy x 4.", "dose", "28 Gy"),
        ("She had SABR, 3 x 18 Gy.", "dose", "54 Gy"),
        ("She had radiotherapy, 50 Gy x 25 fractions.", "dose", "50 Gy"),
        ("She had radiotherapy, 70 Gy in 35.", "fractions", "35"),
        ("She had nausea with the first two cycles of docetaxel.", "cycles", None),
        ("Her pain is down from 8/10 to 2/10.", "score", "2/10, down from 8/10"),
        ("Her pain is 6/10 at rest and 8/10 on walking.", "score", "8/10"),
    ],
)
def test_an_amount_is_the_one_that_was_meant(read, text, key, value):
    assert next((s.attributes[key] for s in read(text).statements if key in s.attributes), None) == value


def test_a_stent_in_an_endoscopy_report_takes_its_date(read):
    reading = read("A biliary stent was placed for her jaundice.", type="endoscopy report")
    assert reading["stent"].start.iso == "2024-06-20"
