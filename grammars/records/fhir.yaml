# What the codes and elements of coded records mean. C-CDA and HL7 v2 are read through the same rules.

# Status codes, by the kind of resource: [status, state, action]. "*" is any other code, or none.
statuses:
  done:
    "*": [occurred, unknown]
    in-progress: [occurred, active]
    arrived: [occurred, active]
    on-hold: [occurred, stopped, hold]
    suspended: [occurred, stopped, hold]
    stopped: [occurred, stopped, stop]
    aborted: [occurred, stopped, stop]
    preparation: [planned, unknown]
    planned: [planned, unknown]
    not-done: [not_done, unknown]
    cancelled: [not_done, unknown]
    declined: [declined, unknown]
  result:
    "*": [occurred, unknown]
    registered: [ordered, unknown]
    cancelled: [not_done, unknown]
  order:
    "*": [ordered, unknown]
    active: [ordered, active]
    completed: [ordered, stopped]
    ended: [ordered, stopped]
    stopped: [ordered, stopped, stop]
    on-hold: [ordered, stopped, hold]
    suspended: [ordered, stopped, hold]
    draft: [planned, unknown]
    proposed: [planned, unknown]
    cancelled: [not_done, unknown]
    revoked: [not_done, unknown]
    rejected: [not_done, unknown]
  taking:
    "*": [occurred, unknown]
    active: [occurred, active]
    completed: [occurred, stopped]
    stopped: [occurred, stopped, stop]
    on-hold: [occurred, stopped, hold]
    intended: [planned, unknown]
    draft: [planned, unknown]
    not-taken: [not_done, unknown]
  supply:
    "*": [ordered, unknown]
    cancelled: [not_done, unknown]
    declined: [not_done, unknown]
  activity:
    "*": [planned, unknown]
    in-progress: [occurred, active]
    completed: [occurred, stopped]
    stopped: [occurred, stopped, stop]
    cancelled: [not_done, unknown]
  verification:
    "*": [occurred, unknown]
    unconfirmed: [suspected, unknown]
    provisional: [suspected, unknown]
    differential: [suspected, unknown]
    refuted: [absent, unknown]
  clinical:
    "*": [occurred, unknown]
    active: [occurred, active]
    recurrence: [occurred, active]
    relapse: [occurred, active]
    well-controlled: [occurred, active]
    poorly-controlled: [occurred, active]
    inactive: [occurred, resolved]
    remission: [occurred, resolved]
    resolved: [occurred, resolved]

patterns:
  refusal: 'refus|declin|patobj|patient objection|religio|philisop|does not want|wishes'
  # A label that says there is nothing, or that nobody knows.
  none known: '^(?:(?:the )?patient (?:has|reports) |there (?:is|are) )?(?:no known|nkda$|nka$|nkfa$|(?:none|nil)(?: known)?\W*$|no (?:active |current |significant )?(?:drug |food |medication )?(?:allergies|allergy|problems|medications|medicines|drugs|drug therapy|procedures|immuni[sz]ations|diagnos[ei]s)(?: prescribed| or [a-z ]+)?(?: \(\w+\))?\W*$)'
  no information: '^(?!.*\bknown\b)(?:(?:no|none)\b.*\b(?:information|info|data|recorded|on file|documented|entered|available|provided|listed|found)\b.*|.*\bnot (?:on file|asked|available|recorded)\W*|no-[a-z]+-info|(?:drug treatment |allergy status )?unknown|unable to (?:assess|obtain).*|n/?a|null|[\W_]*)$'
  empty list: '^(?:(?:the |this )?patient (?:has|had) |there (?:is|are|were) )?no (?!scalpel|touch)'
  diluent: 'dextrose|sodium chloride|saline|sterile water|\bd5w\b|\bns\b|\bsw\b|\bbag\b|\bvial\b|\bsyringe\b|\bsoln\b|diluent'
  death certificate: 'death certif|certificate of death'
  report: 'report|patholog|histolog|impression|diagnos|conclusion|findings|narrative|history|assessment'
  marker result: '\b(?:(?:not |non-?)?(?:amplified|detected)|positive|negative|equivocal|wild.?type|mutated|stable|high|low)\b|[0-3]\+'
  # Synthea classes these as inpatient care, and lets each last a day.
  clinic: '^encounter for|surveillance|reevaluation|consultation|follow-?up|service\b'
  note type: '\bnote\b|\bsummary\b|\bletter\b|\bdocument\b'

# Codes that say that there is none of something, and what of.
none_known:
  "716186003": allergies
  "160244002": allergies
  no-known-allergies: allergies
  "409137002": drug allergies
  no-known-medication-allergies: drug allergies
  "429625007": food allergies
  no-known-food-allergies: food allergies
  "428607008": environmental allergies
  no-known-environmental-allergies: environmental allergies
  "716184000": latex allergy
  "1003774007": latex allergy
  "160245001": problems
  no-known-problems: problems
  "787481004": medicines
  no-known-medications: medicines
  "787480003": procedures
  no-known-procedures: procedures
  "787482006": immunisations
  no-known-immunizations: immunisations
  "787483001": devices
  no-known-devices: devices

# Small closed sets of codes that often come without a label.
words:
  "7771000": left
  "24028007": right
  "51440002": bilateral
  "10828004": positive
  "260385009": negative
  "42425007": equivocal
  "260373001": detected
  "260415000": not detected
  "52101004": present
  "2667000": absent
  LA6576-8: positive
  LA6577-6: negative
  LA9633-4: present
  LA9634-2: absent
  "255604002": mild
  "371923003": mild to moderate
  "6736007": moderate
  "371924009": moderate to severe
  "24484000": severe
  "399166001": fatal
  "373808002": curative
  "363676003": palliative
  "373846009": adjuvant
  "373847000": neoadjuvant
  "268910001": improving
  "359746009": stable
  "271299001": worsening
  "47625008": intravenous
  "26643006": oral
  "34206005": subcutaneous
  "78421000": intramuscular
  "6064005": topical
  "449868002": smokes tobacco daily
  "428041000124106": smokes tobacco on some days
  "77176002": smoker
  "8517006": ex-smoker
  "266919005": never smoked

interpretations:
  {N: normal, H: high, HH: high, HU: high, ">": high, L: low, LL: low, LU: low, "<": low, A: abnormal, AA: abnormal,
   NORMAL: normal, HIGH: high, LOW: low, ABNORMAL: abnormal, HI: high, LO: low}

routes:
  {po: oral, by mouth: oral, orally: oral, c38288: oral, po/ng: oral or nasogastric, ng: nasogastric,
   iv: intravenous, iv drip: intravenous, iv bolus: intravenous, ivpca: intravenous, c38276: intravenous,
   sc: subcutaneous, sq: subcutaneous, subq: subcutaneous, subcut: subcutaneous, c38299: subcutaneous,
   im: intramuscular, c28161: intramuscular, sl: sublingual, pr: rectal, td: transdermal, tp: topical,
   ih: inhaled, inh: inhaled, inhalation: inhaled, respiratory (inhalation): inhaled, c38216: inhaled,
   respiratory tract: inhaled, neb: nebulised, nu: nasal, ed: epidural, oral: oral, intravenous: intravenous,
   subcutaneous: subcutaneous, intramuscular: intramuscular, sublingual: sublingual, rectal: rectal,
   transdermal: transdermal, topical: topical, cutaneous: topical, inhaled: inhaled, nasal: nasal, vaginal: vaginal,
   ophthalmic: ophthalmic, intrathecal: intrathecal, intravesical: intravesical, epidural: epidural, buccal: buccal,
   intraperitoneal: intraperitoneal, intra-arterial: intra-arterial, intradermal: intradermal}

relatives:
  {MTH: mother, NMTH: mother, FTH: father, NFTH: father, SIS: sister, NSIS: sister, BRO: brother, NBRO: brother,
   DAU: daughter, DAUC: daughter, SON: son, SONC: son, SIB: sibling, CHILD: child, PRN: parent, AUNT: aunt,
   UNCLE: uncle, MAUNT: maternal aunt, PAUNT: paternal aunt, MUNCLE: maternal uncle, PUNCLE: paternal uncle,
   GRMTH: grandmother, GRFTH: grandfather, MGRMTH: maternal grandmother, PGRMTH: paternal grandmother,
   MGRFTH: maternal grandfather, PGRFTH: paternal grandfather, COUSN: cousin, NIECE: niece, NEPHEW: nephew,
   FAMMEMB: relative}

# Observation and report categories, and the classes that they give.
categories:
  vital-signs: [vital, routine]
  laboratory: [lab]
  lab: [lab]
  hm: [lab]
  ch: [lab]
  mb: [lab]
  ge: [lab]
  survey: [screening, routine]
  social-history: [screening, routine]
  sdoh: [screening, routine]
  activity: [routine]
  output: [routine]
  imaging: [imaging]
  rad: [imaging]
  lp29684-5: [imaging]
  sp: [pathology]
  pat: [pathology]
  cp: [pathology]
  lp7839-6: [pathology]

modalities:
  {CT: CT scan, MR: MRI scan, US: ultrasound, PT: PET scan, MG: mammogram, DX: X-ray, CR: X-ray, RG: X-ray,
   NM: nuclear medicine scan, XA: angiography, RF: fluoroscopy, BMD: bone density scan, ECG: ECG, ES: endoscopy}

encounter_classes:
  {imp: admission, acute: admission, nonac: admission, inpatient: admission, obsenc: admission,
   emer: emergency, emergency: emergency}

# Resources that are no events. Those under `uncounted` are counted in the report; `supporting` ones only serve others.
uncounted:
  Claim: billing entries
  ClaimResponse: billing entries
  ExplanationOfBenefit: billing entries
  Coverage: billing entries
  Account: billing entries
  ChargeItem: billing entries
  Invoice: billing entries
  CarePlan: care plans
  Goal: care goals
  Device: devices
  DeviceUseStatement: devices
  DeviceRequest: devices
  SupplyDelivery: supplies
  Appointment: appointments
  QuestionnaireResponse: questionnaires
  Consent: consent records
  (administration): sections of advice or administration
  ResearchSubject: trial records
  ImmunizationRecommendation: vaccine reminders
supporting:
  [Patient, Practitioner, PractitionerRole, Organization, Location, CareTeam, RelatedPerson, Person, Provenance,
   Medication, Substance, Binary, Specimen, BodyStructure, BodySite, Composition, List, ResearchStudy, Endpoint,
   HealthcareService, OperationOutcome, MessageHeader, Group, Bundle, Parameters, AuditEvent, EpisodeOfCare]

# What Synthea's note template prints.
template:
  - '\A\s*\d{4}-\d\d-\d\d$'
  - '^# Chief Complaint\n(?:- .*\n)+'
  - '^# History of Present Illness\n[^#]{0,120}? is an? (?:newborn|\d+ (?:year|month)-old) [a-z -]*male\.(?: Patient has a history of .*?\.(?= *$| [A-Z]))?'
  - '^# Allergies\n.*$'
  - '^# Medications\n.*$'
  - '^#+ (?:Chief Complaint|Social History|Assessment and Plan|Plan) *$'
  - 'No complaints\.'
  - 'Patient (?:is (?:married|single|temporarily homeless|chronically homeless|an active smoker)|has never smoked|quit smoking|identifies as|comes from an? \w+ socio|has completed some|has a high school|is a college|did not finish|currently has|has a documented history of opioid)[^.\n]*\.'
  - '^Patient is presenting with .*?\.(?= *$| [A-Z])'
  - '^Patient was given the following immunizations: .*$'
  - '^The (?:following \w+(?: \w+)? were \w+|patient was (?:prescribed the following medications|placed on a careplan)):(?:\s*^- .*)*'

# What a report says of each kind of gap, for one and for several.
gaps:
  damaged:
    - One entry in {file} is damaged and was not read
    - "{} entries in {file} are damaged and were not read"
  unclear date:
    - One date in {file} is no date, or could be day or month first (see --date-order), and was left out
    - "{} dates in {file} are no dates, or could be day or month first (see --date-order), and were left out"
  nameless:
    - One entry does not say what it records
    - "{} entries do not say what they record"
  missing medication:
    - One drug entry refers to a product that is not in the record, so the drug is unnamed
    - "{} drug entries refer to products that are not in the record, so the drugs are unnamed"
  linked note:
    - One note is only a link, which was not fetched
    - "{} notes are only links, which were not fetched"
  unread note:
    - One attachment in {file} has no text that could be read
    - "{} attachments in {file} have no text that could be read"
  stranger's note:
    - One note is headed with another patient's details and was left out
    - "{} notes are headed with another patient's details and were left out"
  stranger:
    - One entry is about another patient and was left out
    - "{} entries are about other patients and were left out"
  unclaimed:
    - Some entries name no patient and were left out
    - Some entries name no patient and were left out
  dangling:
    - The record refers to one entry that it does not contain
    - "The record refers to {} entries that it does not contain"
  modified:
    - One entry has a modifier that is not understood and may change its meaning, so it was left out
    - "{} entries have modifiers that are not understood and may change their meaning, so they were left out"
