# How an event is first told. The first rule whose `when` holds is used; docs/grammars.md explains the fields.
# The verb carries the status, and the date's basis: "noted" is not "began".
clauses:
  # Whatever did not happen to the patient, of any kind.
  - when: [family, has relative]
    say: "{{ possessive }} {{ relative }} <have> {{ event }}"
    time: none
    given: {name: bowel cancer, relative: father}
    example: Her father had bowel cancer.
  - when: [family]
    say: "there <be> a family history of {{ bare }}"
    time: none
    tense: present
    given: {name: asthma}
    example: There is a family history of asthma.
  - when: [hypothetical]
    say: "{{ event }} <be mention> only as a possibility"
    time: seen
    given: {name: lymphoedema}
    example: Lymphoedema was mentioned only as a possibility on 10 April 2018.
  - when: [declined]
    say: "{{ patient }} <decline> {{ event }}"
    given: {name: tamoxifen}
    example: On 10 April 2018 she declined tamoxifen.
  - when: [not_done, drug|anticancer|radiotherapy, noted|by]
    say: "{{ event }} <be record> as not given"
    time: seen
    given: {name: cetuximab}
    example: Cetuximab was recorded as not given on 10 April 2018.
  - when: [not_done, drug|anticancer|radiotherapy]
    say: "{{ event }} <be not give>"
    time: seen
    given: {name: docetaxel}
    example: Docetaxel was not given on 10 April 2018.
  - when: [not_done]
    say: "{{ event }} <be record> as not done"
    time: seen
    given: {name: surgery}
    example: Surgery was recorded as not done on 10 April 2018.
  - when: [planned, began|relative]
    say: "{{ event }} <be plan> {{ lead('for', date) }}"
    time: none
    given: {name: surgery}
    example: Surgery was planned for 10 April 2018.
  - when: [planned, noted|by|undated]
    say: "{{ event }} <be plan> {{ lead('as of', date) }}"
    time: none
    given: {name: surgery}
    example: Surgery was planned as of 10 April 2018.
  - when: [suspected, allergy]
    say: "allergy to {{ event }} <be suspect>"
    time: seen
    given: {name: latex}
    example: Allergy to latex was suspected on 10 April 2018.
  - when: [suspected]
    say: "{{ event }} <be suspect>"
    time: seen
    given: {name: pneumonia}
    example: Pneumonia was suspected on 10 April 2018.
  - when: [absent, allergy, none known]
    say: "{{ patient }} <have> no known {{ bare }}"
    time: seen
    given: {name: drug allergies}
    example: On 10 April 2018 she had no known drug allergies.
  - when: [absent, allergy]
    say: "{{ patient }} <be record> as not allergic to {{ bare }}"
    time: seen
    given: {name: latex}
    example: On 10 April 2018 she was recorded as not allergic to latex.
  - when: [absent, drug]
    say: "{{ patient }} <be> not taking {{ event }}"
    time: seen
    given: {name: aspirin}
    example: On 10 April 2018 she was not taking aspirin.
  - when: [absent, problem, not symptom]
    say: "{{ patient }} <have> no evidence of {{ bare }}"
    time: seen
    given: {name: pneumonia}
    example: On 10 April 2018 she had no evidence of pneumonia.
  - when: [absent]
    say: "{{ patient }} <have> no {{ bare }}"
    time: seen
    given: {name: nausea}
    example: On 10 April 2018 she had no nausea.
  # The rest of a list that was too long for one sentence.
  - when: [more, drug, ordered]
    say: "{{ patient }} <be> also prescribed {{ event }}"
    time: none
    given: {name: heparin}
    example: She was also prescribed heparin.
  - when: [more, drug, not has cycles]
    say: "other drugs at that time <include> {{ event }}"
    time: none
    given: {name: heparin}
    example: Other drugs at that time included heparin.
  - when: [more, problem, noted]
    say: "{{ event }} <be> also recorded"
    time: none
    given: {name: asthma}
    example: Asthma was also recorded.
  # An order is not a dose, and a request is not an operation.
  - when: [ordered, drug]
    say: "{{ patient }} <be prescribe> {{ event }}"
    time: seen
    given: {name: doxorubicin}
    example: On 10 April 2018 she was prescribed doxorubicin.
  - when: [ordered]
    say: "{{ event }} <be request>"
    time: seen
    given: {name: radiotherapy}
    example: Radiotherapy was requested on 10 April 2018.

  # Problems
  - when: [problem, found]
    say: "{{ others }} <reveal> {{ event }}"
    given: {name: cancer, others: imaging}
    example: On 10 April 2018 imaging revealed cancer.
  - when: [problem, name pregnancy, not repeats|undated]
    say: "{{ patient }} <be> pregnant"
    time: seen
    given: {name: pregnancy}
    example: On 10 April 2018 she was pregnant.
  # Some illnesses are had on a day, not diagnosed.
  - when:
      - problem
      - began|relative
      - name stroke|name myocardial infarction|name cardiac arrest|name miscarriage|name seizure|name pulmonary embolism|name transient ischaemic attack|name fall
    say: "{{ patient }} <have> {{ event }}"
    given: {name: stroke}
    example: On 10 April 2018 she had a stroke.
  - when: [problem, overview, metastasis|relapse, began|relative]
    say: "{{ patient }} <be find> to have {{ event }}"
    given: {name: bone metastases}
    example: On 10 April 2018 she was found to have bone metastases.
  - when: [problem, overview, began|relative, not symptom|finding|span|repeats]
    say: "{{ patient }} <be diagnose> with {{ event }}"
    given: {name: asthma}
    example: On 10 April 2018 she was diagnosed with asthma.
  - when: [problem, undated]
    say: "the record <list> {{ event }}"
    after: "without a date"
    time: none
    tense: present
    given: {name: asthma}
    example: The record lists asthma without a date.
  - when: [problem, repeats]
    say: "{{ event }} <be record>"
    time: seen
    given: {name: cystitis}
    example: Cystitis was recorded five times between April and September 2018.
  - when: [problem, overview, noted, symptom|finding]
    say: "{{ patient }} <present> with {{ event }}"
    time: seen
    given: {name: fatigue}
    example: On 10 April 2018 she presented with fatigue.
  # A side effect that is mentioned at a visit is not what the patient came with.
  - when: [problem, role complaint, noted, not toxicity]
    say: "{{ patient }} <present> with {{ event }}"
    time: seen
    given: {name: back pain}
    example: On 10 April 2018 she presented with back pain.
  - when: [problem, role history, noted|by, not toxicity]
    say: "a history of {{ bare }} <be record>"
    time: seen
    given: {name: hypothyroidism}
    example: A history of hypothyroidism was recorded on 10 April 2018.
  - when: [problem, noted, symptom|finding|toxicity, not one of many]
    say: "{{ event }} <be note>"
    time: seen
    given: {name: alopecia}
    example: Alopecia was noted on 10 April 2018.
  - when: [problem, noted, cancer|metastasis|relapse]
    say: "{{ event }} <be> first recorded"
    time: seen
    given: {name: melanoma}
    example: Melanoma was first recorded on 10 April 2018.
  - when: [problem, noted]
    say: "{{ event }} <be record>"
    time: seen
    given: {name: hypertension}
    example: Hypertension was recorded on 10 April 2018.
  - when: [problem, metastasis|relapse]
    say: "{{ event }} <be find>"
    given: {name: bone metastases}
    example: Bone metastases were found on 10 April 2018.
  - when: [problem, span]
    say: "{{ patient }} <have> {{ event }}"
    given: {name: anaemia}
    example: From 10 April to 6 September 2018 she had anaemia.
  - when: [problem, symptom|toxicity]
    say: "{{ patient }} <develop> {{ event }}"
    given: {name: nausea}
    example: On 10 April 2018 she developed nausea.
  - when: [problem, finding|social]
    say: "{{ event }} <be note>"
    given: {name: hepatomegaly}
    example: Hepatomegaly was noted on 10 April 2018.
  - when: [problem, infection|injury, not chronic]
    say: "{{ patient }} <have> {{ event }}"
    time: state
    given: {name: pneumonia}
    example: On 10 April 2018 she had pneumonia.
  - when: [problem]
    say: "{{ event }} <be diagnose>"
    given: {name: asthma}
    example: Asthma was diagnosed on 10 April 2018.

  # Results
  - when: [up and down]
    say: "{{ event }} <be> {{ readings }}"
    time: none
    given: {name: PSA, readings: "36 in March 2019, 0.1 in May 2021 and 14 in June 2023"}
    example: PSA was 36 in March 2019, 0.1 in May 2021 and 14 in June 2023.
  - when: [rose]
    say: "{{ event }} <rise> from {{ earliest }} to {{ result }}"
    after: "{{ extreme }}"
    time: seen
    given: {name: PSA, earliest: "4", result: 9 ng/mL}
    example: PSA rose from 4 to 9 ng/mL on 10 April 2018.
  - when: [fell]
    say: "{{ event }} <fall> from {{ earliest }} to {{ result }}"
    after: "{{ extreme }}"
    time: seen
    given: {name: haemoglobin, earliest: "13.1", result: 9.4 g/dL}
    example: Haemoglobin fell from 13.1 to 9.4 g/dL on 10 April 2018.
  - when: [changed]
    say: "{{ event }} <change> from {{ earliest }} to {{ result }}"
    time: seen
    given: {name: performance status, earliest: ECOG 0, result: ECOG 1}
    example: Performance status changed from ECOG 0 to ECOG 1 on 10 April 2018.
  - when: [has result, disease status]
    say: "{{ event }} <be record> as {{ result }}"
    time: seen
    given: {name: disease status, result: in remission}
    example: Disease status was recorded as in remission on 10 April 2018.
  - when: [has result, latest]
    say: "{{ event }} <be> {{ result }} when last measured,"
    after: "{{ extreme }}"
    time: seen
    given: {name: haemoglobin, result: 9.4 g/dL}
    example: Haemoglobin was 9.4 g/dL when last measured, on 10 April 2018.
  - when: [has result]
    say: "{{ event }} <be> {{ result }}"
    after: "{{ extreme }}"
    time: seen
    given: {name: haemoglobin, result: 9.4 g/dL (low)}
    example: Haemoglobin was 9.4 g/dL (low) on 10 April 2018.
  - when: [assessment]
    say: "{{ event }} <be record>"
    time: seen
    given: {name: stable disease}
    example: Stable disease was recorded on 10 April 2018.
  - when: [investigation, lab|vital|tumour marker, not pathology]
    say: "{{ event }} <be check>"
    given: {name: haemoglobin}
    example: Haemoglobin was checked on 10 April 2018.

  # Treatments
  - when: [has cycles, drug|anticancer]
    say: "{{ patient }} <receive> {{ count(cycles, 'cycle') }} {{ brackets(lead('of', planned)) }} of {{ event }}"
    given: {name: docetaxel, cycles: "6"}
    example: On 10 April 2018 she received six cycles of docetaxel.
  - when: [has sessions, intervention]
    say: "{{ patient }} <have> {{ count(sessions, 'session') }} of {{ event }}"
    given: {name: radiotherapy, sessions: "34"}
    example: On 10 April 2018 she had 34 sessions of radiotherapy.
  - when: [drug, noted|by, active, not span|repeats|anticancer|vaccine]
    say: "{{ patient }} <be> taking {{ event }}"
    time: seen
    given: {name: levothyroxine}
    example: On 10 April 2018 she was taking levothyroxine.
  - when: [anticancer, noted, active, not span|repeats|vaccine|surgery]
    say: "{{ patient }} <be> receiving {{ event }}"
    time: seen
    given: {name: letrozole}
    example: On 10 April 2018 she was receiving letrozole.
  - when: [drug|anticancer|radiotherapy, active|continued, not span|repeats|vaccine|surgery|undated]
    say: "{{ patient }} <start> {{ event }}"
    given: {name: anastrozole}
    example: On 10 April 2018 she started anastrozole.
  - when: [regimen|endocrine|has frequency, drug|anticancer, began, not span|repeats|frequency once|radiotherapy]
    say: "{{ patient }} <start> {{ event }}"
    given: {name: FOLFOX}
    example: On 10 April 2018 she started FOLFOX.
  - when: [drug|anticancer, not surgery|radiotherapy]
    say: "{{ patient }} <receive> {{ event }}"
    given: {name: meropenem}
    example: On 10 April 2018 she received meropenem.

  # Everything else
  - when: [allergy]
    say: "allergy to {{ event }} <be record>"
    time: seen
    given: {name: penicillin}
    example: Allergy to penicillin was recorded on 10 April 2018.
  - when: [admission, span]
    say: "{{ patient }} <be> in hospital"
    given: {name: admission}
    example: From 10 April to 6 September 2018 she was in hospital.
  - when: [admission]
    say: "{{ patient }} <be admit> to hospital"
    given: {name: admission}
    example: On 10 April 2018 she was admitted to hospital.
  - when: [emergency]
    say: "{{ patient }} <be see> as an emergency"
    given: {name: emergency visit}
    example: On 10 April 2018 she was seen as an emergency.
  - when: [death]
    say: "{{ patient }} <die>"
    after: "{{ brackets(lead('recorded cause:', cause)) }}"
    given: {name: death}
    example: On 10 April 2018 she died.
  - when: [intervention, therapy|radiotherapy, noted|by]
    say: "{{ patient }} <receive> {{ event }}"
    given: {name: palliative care}
    example: By 10 April 2018 she had received palliative care.
  - when: [intervention|investigation, noted|by]
    say: "{{ patient }} <undergo> {{ event }}"
    given: {name: surgery}
    example: By 10 April 2018 she had undergone surgery.
  - when: [intervention|investigation|encounter]
    say: "{{ patient }} <have> {{ event }}"
    given: {name: surgery}
    example: On 10 April 2018 she had surgery.
  - say: "{{ event }} <be record>"
    time: seen
    given: {name: home oxygen}
    example: Home oxygen was recorded on 10 April 2018.
