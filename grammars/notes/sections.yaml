# Headings, by the kind of section that they open. Brackets hold choices.
# extent: "line" ends with its own line and any list under it, "list" at the next paragraph of prose,
# and "open" at the next heading.

complaint:
  extent: line
  titles: |
    cc, c/c, pc, c/o, (chief|presenting|main|current|) (complaint|complaints), (presenting|chief) (problem|concern|symptom|symptoms)
    presentation, presented with, (current|new|) symptoms, concern, concerns
    reason for (visit|call|contact|attendance|admission|presentation|referral|consult|consultation|review|encounter)
narrative:
  titles: |
    hpi, hpc, hopc, s, subjective, history, hx, history of (present|presenting|the present|current) (illness|complaint)
    present illness, (interval|interim) (history|events), progress, update, summary, clinical summary, case summary, narrative
    situation, today, new, current status, current situation, notes, note, comment, comments, addendum, details, description
    identification, id, patient profile, call details, visit summary
course:
  titles: |
    (hospital|clinical|inpatient|ed|er|emergency department|postoperative|post-operative|) course, history of hospital course, clinical narrative
    (summary|details) of (admission|stay|hospital stay), admission summary, course in hospital, (treatment|management) and progress
    inpatient management, progress in hospital, course in the hospital, course in ward
history:
  extent: list
  titles: |
    pmh, pmhx, psh, pshx, phx, pmh/psh, (past|previous|prior) (medical|surgical|medical and surgical|medical/surgical|) (history|hx)
    (medical|surgical) (history|hx), comorbidity, comorbidities, co-morbidities, co-morbidity, background, b/g, bg
    problem list, (active|chronic|past|other|medical|inactive) (problems|conditions), (other|secondary|additional|past) (diagnoses|diagnosis|dx)
    (past|previous|prior) (surgery|surgeries|operations|procedures|illnesses), surgeries, operations, illnesses, antecedents
    (gynecologic|gynaecological|obstetric|ob/gyn|gyn|psychiatric) history, immunizations, immunisations, health maintenance
    long term conditions, long-term conditions, k/c/o
treatment:
  extent: list
  titles: |
    (oncology|oncologic|oncological|cancer|treatment|haematology|hematology|hematologic|disease|onc) (history|summary|hx|timeline)
    (treatment|treatments|therapy|therapies|management) (to date|so far|received|given|delivered|completed), treatment, treatments
    (previous|prior|past|completed) (treatment|treatments|therapy|therapies), summary of treatment, timeline, chronology
    (diagnosis|diagnoses) and (treatment|management|treatment summary|treatment history), diagnosis/treatment
diagnosis:
  extent: list
  titles: |
    (primary|principal|main|discharge|admission|admitting|working|oncological|oncologic|cancer|current|clinical|) (diagnosis|diagnoses|dx)
    (preoperative|postoperative|pre-operative|post-operative|preop|postop|pre-op|post-op|preprocedure|postprocedure) (diagnosis|diagnoses|dx)
    problem, problems, diagnosis (on|at) (admission|discharge), diagnosis list, issues, staging, disease
request:
  extent: list
  titles: |
    indication, indications, (indication|indications) for (the|this|) (procedure|procedures|surgery|operation|study|exam|examination)
    clinical (details|history|information|indication|indications|data|notes|info|statement), reason for (exam|examination|study|request|scan|test)
medication:
  extent: list
  titles: |
    (current|continuing|regular|repeat|home|usual|discharge|outpatient|active|admission|other|present|concomitant|) (medication|medications|meds|medicines|drugs|prescriptions)
    (medication|medications|meds|medicines|drugs) (on|at) (discharge|admission|home), (medication|drug) (list|history), dh, dhx, tto, ttos, tta, rx
    (current|ongoing|present) (treatment|therapy|regimen|treatments|systemic therapy), regimen, protocol, medications to continue
stopped:
  extent: list
  titles: |
    (stopped|discontinued|ceased|previous|past|prior) (medication|medications|meds|medicines|drugs), stopped, discontinued, ceased
    (medication|medications|meds|medicines|drugs) (stopped|discontinued|ceased), stop taking these medications
changes:
  extent: list
  titles: |
    (medication|drug) changes, changes to (medication|medications|medicines), new (medication|medications|medicines)
    (medication|medications|drugs) (given|administered|started), premedication, premedications, premeds, pre-meds, administered
allergy:
  extent: line
  titles: |
    adr, adrs, adverse (drug|) reactions, intolerances, sensitivities, alerts
    all
  words: allergy, allergies, adr
family:
  extent: list
  titles: |
    fh, fhx, f/h, fam hx, family, famhx, pedigree
    (maternal|paternal) side, relatives affected, affected relatives
  words: family (history|hx), family (medical|cancer|psychiatric) history
social:
  extent: list
  titles: |
    sh, shx, social, (social|personal|occupational) (history|hx), habits, lifestyle, smoking, alcohol, tobacco, occupation
    (family social|family and social|social and family|family/social|social/family|personal and social) history
review:
  titles: ros, review of (systems|symptoms), (systems|systemic|system) (review|enquiry), symptom (review|assessment)
toxicity:
  extent: list
  titles: |
    (treatment|acute|chemotherapy|late|) (toxicity|toxicities), toxicity (assessment|review|check|grading|screen), ctcae, adverse events
    (side effects|side-effects|toxicities) (experienced|reported|so far|to date|since last cycle|this cycle), tolerance
examination:
  titles: |
    o/e, oe, o, pe, objective, (on|physical|clinical|) (examination|exam), physical, vitals, vital signs, vs, obs, observations
    (physical|examination|exam) findings, general, general appearance, mental status (exam|examination)
results:
  titles: |
    results, investigations, data, labs, lab, bloods, blood (tests|results), laboratory (data|results|studies|values|findings|), lab results
    imaging, radiology, (diagnostic|imaging|ancillary|special) (studies|data|tests|results), studies, tests, workup, work-up, ix
    pathology, histology, histopathology, receptors, biomarkers, immunohistochemistry, ihc, molecular (results|testing|studies|)
findings:
  titles: |
    (operative|intraoperative|endoscopic|) findings, report, microscopy, micro, microscopic (description|examination|findings|)
    synoptic (report|summary|data|), (cancer|tumor|tumour) (checklist|synopsis)
conclusion:
  titles: |
    impression, impressions, imp, conclusion, conclusions, opinion, interpretation, a, assessment, ax, result
    (final|pathologic|pathological|histological|histologic|microscopic|final pathologic|cytologic|integrated) (diagnosis|diagnoses)
assessment and plan:
  titles: a/p, a&p, (assessment|impression) (and|&|/) (plan|plans|recommendations|recommendation), medical decision making, mdm
plan:
  titles: |
    p, (treatment|management|care|discharge|follow-up|ongoing|future|proposed|) plan, treatment recommendations, plans, plan of care, next steps, management, orders
    (mdt|mdm|board|) (recommendation|recommendations|outcome|decision|consensus), action, actions, (gp|) (action|actions) (for gp|required|)
    follow up, follow-up, followup, f/u, disposition, post-op, (post-op|postoperative|post-operative) (plan|instructions|orders), to do
    (planned|proposed|intended|recommended|next) (treatment|procedure|operation|surgery|therapy|regimen|investigations), pending, outstanding
    what happens next, next step, going forward, agreed, agreed plan, way forward, (suggest|suggestion|suggestions), for gp
discussion:
  extent: list
  titles: |
    discussion, (mdt|case) discussion, counselling, counseling, rationale, considerations, prognosis
    views
risks:
  extent: list
  titles: |
    consent, informed consent, side effects, side-effects, contraindications, cautions, warnings, precautions, education
    discussed, explained, (topics|points|issues|items) (discussed|covered), (education|teaching) topics, consent (checklist|form|discussion), (drugs|medicines|medications|things) to avoid, rare but serious, less (often|common|commonly), very (common|rare)
  words: |
    risks, options, alternatives, (possible|potential|common|expected|rare|serious|likely|uncommon) (side effects|side-effects|complications|toxicities|effects)
    (side effects|side-effects|toxicities|complications) (discussed|explained), (inclusion|exclusion|eligibility) criteria
advice:
  extent: list
  titles: |
    (discharge|patient|) instructions, advice, advice (given|to patient), patient (education|information|advice), information given
    adv, what to (watch|look) (out|) for, (things|symptoms|signs) to (watch for|look out for|report), sick day rules
  words: |
    safety (net|netting), safety-netting, red flags, return precautions, when to (call|seek|contact), warning signs, worsening advice
    (tell|call|ring|phone|contact) us, (watch|look) out for, seek (help|advice|urgent|medical)
differential:
  extent: list
  titles: |
    ddx, dd, d/d
    (diagnoses|conditions) considered, (possible|suspected) diagnoses
  words: differential, differentials
query:
  extent: line
  titles: (clinical|referrer's|referral|) (question|query), (provisional|possible|suspected|query) (diagnosis|dx), rule out, to exclude
procedure:
  extent: line
  titles: |
    (principal|primary|operative|surgical|main|) (procedure|procedures|operation), (procedure|procedures|operation|operations|surgery) (performed|done|undertaken)
    (name|title|type) of (the|) (operation|procedure), (operation|procedure) (title|name), study, (exam|study|examination) (type|performed|description), test, modality
    operations and procedures, operations/procedures
specimen:
  extent: line
  titles: specimen, specimens, (specimen|specimens) (received|submitted|type|source|removed), nature of specimen, tissue submitted
technique:
  titles: |
    technique, (description|details) of (the|) (procedure|operation|operative procedure), (procedure|operation|operative) (in detail|details|description|note|technique)
    macroscopy, macro, gross, (gross|macroscopic) (description|examination), macroscopic, closure, incision, method, methods, methodology
complications:
  extent: line
  titles: (postoperative|post-operative|intraoperative|) (complication|complications)
aside:
  extent: line
  titles: |
    comparison, comparisons, (prior|previous) (studies|imaging), keywords, medical specialty, sample name, copy to, copies to, copy, enc, encl
    surgeon, surgeons, assistant, asst, anaesthetist, anesthesiologist, anaes, anesthesia, anaesthesia, anaesthetic, sedation, contrast, endoscopist
    attending, consultant, provider, author, present, attendees, presenter, (requested|referred|signed|dictated|reported|authorised) by
    department, specialty, speciality, service, clinic, ward, location, address, tel, telephone, email, fax, from, to, our ref, your ref
    estimated blood loss, ebl, blood loss, fluids, urine output, drains, time spent
    patient, name, patient name, dob, date of birth, mrn, next of kin, next appointment, references, disclaimer
