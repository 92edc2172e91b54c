# How C-CDA and HL7 v2 say what FHIR says otherwise.

systems:
  {2.16.840.1.113883.6.96: "http://snomed.info/sct", SCT: "http://snomed.info/sct", SNM: "http://snomed.info/sct",
   2.16.840.1.113883.6.1: "http://loinc.org", LN: "http://loinc.org", LOINC: "http://loinc.org",
   2.16.840.1.113883.6.88: "http://www.nlm.nih.gov/research/umls/rxnorm", RXNORM: "http://www.nlm.nih.gov/research/umls/rxnorm",
   2.16.840.1.113883.6.90: "http://hl7.org/fhir/sid/icd-10-cm", I10C: "http://hl7.org/fhir/sid/icd-10-cm",
   ICD10CM: "http://hl7.org/fhir/sid/icd-10-cm", ICD-10-CM: "http://hl7.org/fhir/sid/icd-10-cm",
   2.16.840.1.113883.6.3: "http://hl7.org/fhir/sid/icd-10", I10: "http://hl7.org/fhir/sid/icd-10",
   ICD10: "http://hl7.org/fhir/sid/icd-10", ICD-10: "http://hl7.org/fhir/sid/icd-10",
   2.16.840.1.113883.6.103: "http://hl7.org/fhir/sid/icd-9-cm", 2.16.840.1.113883.6.104: "http://hl7.org/fhir/sid/icd-9-cm",
   2.16.840.1.113883.6.2: "http://hl7.org/fhir/sid/icd-9-cm", I9: "http://hl7.org/fhir/sid/icd-9-cm",
   I9C: "http://hl7.org/fhir/sid/icd-9-cm", I9CDX: "http://hl7.org/fhir/sid/icd-9-cm", ICD9: "http://hl7.org/fhir/sid/icd-9-cm",
   2.16.840.1.113883.6.4: "http://www.cms.gov/Medicare/Coding/ICD10", I10P: "http://www.cms.gov/Medicare/Coding/ICD10",
   2.16.840.1.113883.6.12: "http://www.ama-assn.org/go/cpt", C4: "http://www.ama-assn.org/go/cpt", CPT: "http://www.ama-assn.org/go/cpt",
   2.16.840.1.113883.12.292: "http://hl7.org/fhir/sid/cvx", 2.16.840.1.113883.6.59: "http://hl7.org/fhir/sid/cvx", CVX: "http://hl7.org/fhir/sid/cvx",
   2.16.840.1.113883.6.69: "http://hl7.org/fhir/sid/ndc", NDC: "http://hl7.org/fhir/sid/ndc",
   2.16.840.1.113883.4.1: "http://hl7.org/fhir/sid/us-ssn", 2.16.840.1.113883.2.1.4.1: "https://fhir.nhs.uk/Id/nhs-number",
   NHS: "https://fhir.nhs.uk/Id/nhs-number"}

# C-CDA sections, by LOINC code or else by title. Any other section is read as prose.
sections:
  family: {codes: [10157-6], label: 'family'}
  allergies: {codes: [48765-2, 10155-0], label: 'allerg|adverse react|alerts'}
  immunisations: {codes: [11369-6], label: 'immuni[sz]|vaccin'}
  instructions:
    codes: [69730-0, 8653-8, 74213-0, 34895-3, 48768-6, 42348-3, 46264-8, 61146-7, 85847-2, 11383-7, 42344-2]
    label: 'instruction|education|decision aid|insur|payer|directive|equipment|device|implant|goal|care team|signature|consent|surgeon|assistant|provider|functional capab|prophylaxis|asa physical|^position|draping|sponge|surgical field|^an(?:a)?esthesia$'
  plan: {codes: [18776-5, 59772-4], label: '^(?!.*assessment).*(?:\bplan\b|planned|future|scheduled|pending|upcoming)'}
  administered: {codes: [29549-3, 18610-6], label: 'administered'}
  discharge medications: {codes: [10183-2, 75311-1], label: 'discharge med'}
  medications: {codes: [10160-0, 42346-7, 57828-6], label: '^(?!pre).*(?:medication|prescription|medicines)'}
  history: {codes: [11348-0], label: 'past (?:medical|illness)|medical history|resolved problem'}
  problems:
    codes: [11450-4, 11535-2, 78375-3, 46241-6, 42347-5, 10219-4, 10218-6, 59769-0, 29548-5, 29308-4]
    label: 'problem|diagnos[ei]s|^(?:active |medical )?conditions'
  procedures: {codes: [47519-4, 10223-6, 10167-5], label: '^(?:history of |past )?(?:procedures|surgeries|surgical history|operations)'}
  vitals: {codes: [8716-3], label: 'vital'}
  results: {codes: [30954-2, 11502-2, 19146-0], label: 'result|laborator'}
  social: {codes: [29762-2], label: 'social|smoking'}
  encounters: {codes: [46240-8], label: '^encounters?$'}
  function: {codes: [47420-5, 10190-7, 61144-2, 75310-3]}

# C-CDA templates that settle what an entry is, whichever section holds it. Each follows 2.16.840.1.113883.10.20.
templates:
  {22.4.4: problem, "1.28": problem, 22.4.68: problem, 22.4.73: problem, 22.4.169: problem,
   22.4.7: allergy, "1.18": allergy, 24.3.90: allergy, 22.4.52: immunisation, 22.4.120: immunisation,
   22.4.12: procedure, 22.4.13: procedure, 22.4.14: procedure, "1.29": procedure,
   22.4.20: instruction, "1.49": instruction, 22.4.64: instruction, 22.4.141: instruction, 22.4.202: note,
   22.4.6: status, 22.4.28: status, "1.50": status, "1.39": status, "1.47": status, "1.57": status,
   22.4.9: reaction, "1.54": reaction, 22.4.8: severity, "1.55": severity, 22.4.31: age, 22.4.79: death,
   22.4.143: priority, 22.4.19: indication}

status_values:
  {"55561003": active, "73425007": inactive, "413322009": resolved, "90734009": active, "7087005": active,
   "255227004": active, "392521001": inactive, "421139008": on-hold, "415684004": rule out, "410516002": ruled out,
   "277022003": remission}

# Values that only say what sort of entry it is.
placeholders:
  ["55607006", "64572001", "404684003", "282291009", "409586006", "418799008", ASSERTION, "410942007", "419199007",
   "416098002", "420134006", "419511003", "414285001", "418038007", "418471000", "59037007", "235719002", "71388002",
   "105590001", "373873005", "106190000", "248536006", "373930000", 75326-9, 75323-6, 75321-0, 75325-1, 75322-8, 29308-4,
   11450-4, CONC]

# The columns of a table in a narrative. The first pattern that fits a heading wins.
columns:
  end: '\b(?:end|stop|resol|abate|discontin)'
  onset: 'onset|start|since|diagnosed|effective'
  date: 'date|when|noted|time|year'
  status: '^(?!result).*status'
  reaction: 'reaction'
  relative: 'relat|member'
  directions: '\bsig\b|direction|instruction|dos(?:e|age)|frequency'
  unit: '^units?$'
  value: 'value|^results?$'
  problem: 'diagnos|problem|condition|illness|disease'
  drug: 'medication|drug|medicine'
  allergy: 'allerg|substance|agent'
  procedure: 'procedure|surgery|operation'
  immunisation: 'vaccin|immuni[sz]'
  test: '\btest|component|analyte|vital'
  name: '^(?:name|description|item)s?$'

narrative:
  nothing: '^(?:[^.]{0,60}\b(?:not (?:available|applicable|on file|recorded|provided|documented)|excluded|unavailable|no (?:\w+ ){0,3}(?:information|data)|none (?:recorded|reported))\b[^.]{0,40}|no [^.]{0,70}\b(?:given|recorded|available|found|entered|on file|documented|provided|exist|listed|reported)\b[^.]{0,40}|none|n/?a|unknown|[\W\d_]*)\.?$'
  template line: 'report template'
  no answer: '^(?:not applicable|n/?a|cannot be (?:assessed|determined)|not (?:assessed|specified|submitted))\W*$'
  addendum: 'addend|supplement'
