# What became of an event after it was first told.
clauses:
  - act: reduce
    say: "{{ event }} <be reduce> {{ lead('to', dosage) }} {{ lead('from cycle', cycle) }}"
    given: {name: docetaxel, dosage: 75 mg/m², cycle: "5"}
    example: Docetaxel was reduced to 75 mg/m² from cycle 5 on 10 April 2018.
  - act: increase
    say: "{{ event }} <be increase> {{ lead('to', dosage) }}"
    given: {name: morphine, dosage: 20 mg twice daily}
    example: Morphine was increased to 20 mg twice daily on 10 April 2018.
  - act: change
    say: "{{ event }} <be change> {{ lead('to', dosage) }}"
    given: {name: morphine, dosage: 20 mg twice daily}
    example: Morphine was changed to 20 mg twice daily on 10 April 2018.
  - act: hold
    say: "{{ event }} <be pause> {{ lead('at cycle', cycle) }}"
    given: {name: palbociclib}
    example: Palbociclib was paused on 10 April 2018.
  - act: start
    say: "{{ event }} <be restart> {{ lead('at', dosage) }}"
    given: {name: palbociclib, dosage: 100 mg}
    example: Palbociclib was restarted at 100 mg on 10 April 2018.
  - act: complete
    say: "{{ event }} <be complete>"
    given: {name: radiotherapy}
    example: Radiotherapy was completed on 10 April 2018.
  - act: stop
    when: [problem, cancer|metastasis|relapse|in situ]
    say: "{{ event }} <be record> as resolved"
    time: seen
    given: {name: cancer}
    example: Cancer was recorded as resolved on 10 April 2018.
  - act: stop
    when: [problem|allergy]
    say: "{{ event }} <resolve>"
    given: {name: nausea}
    example: Nausea resolved on 10 April 2018.
  - act: stop
    when: [drug|anticancer]
    say: "{{ event }} <be stop>"
    given: {name: exemestane}
    example: Exemestane was stopped on 10 April 2018.
  - act: stop
    say: "{{ event }} <end>"
    given: {name: physiotherapy}
    example: Physiotherapy ended on 10 April 2018.
  - act: lapse
    when: [problem|allergy]
    say: "{{ event }} <be record> as resolved"
    time: none
    tense: present
    given: {name: asthma}
    example: Asthma is recorded as resolved.
  - act: lapse
    say: "{{ event }} <be record> as stopped, without a date"
    time: none
    tense: present
    given: {name: tamoxifen}
    example: Tamoxifen is recorded as stopped, without a date.
  - act: replace
    say: "{{ event }} <be change> to {{ others }}"
    given: {name: anastrozole, others: exemestane}
    example: Anastrozole was changed to exemestane on 10 April 2018.
  - act: continue
    when: [occurred, last contact]
    say: "{{ patient }} <be> still on {{ event }} at the last contact, {{ seen }}"
    time: none
    given: {name: fulvestrant}
    example: She was still on fulvestrant at the last contact, on 10 April 2018.
  - act: continue
    say: "{{ event }} <be> last recorded"
    time: seen
    given: {name: fulvestrant}
    example: Fulvestrant was last recorded on 10 April 2018.
  - act: assess
    when: [control improved, has earliest]
    say: "{{ event }} <improve> from {{ earliest }} to {{ level }}"
    time: event
    given: {name: back pain, earliest: 8/10, level: 2/10}
    example: Back pain improved from 8/10 to 2/10 on 10 April 2018.
  - act: assess
    when: [control worse, has earliest]
    say: "{{ event }} <worsen> from {{ earliest }} to {{ level }}"
    given: {name: back pain, earliest: 2/10, level: 8/10}
    example: Back pain worsened from 2/10 to 8/10 on 10 April 2018.
  - act: assess
    when: [control improved]
    say: "{{ event }} <improve> {{ brackets(level) }}"
    given: {name: nausea}
    example: Nausea improved on 10 April 2018.
  - act: assess
    say: "{{ event }} <be> {{ control or level }} {{ brackets(control and level) }}"
    time: seen
    given: {name: nausea, control: controlled}
    example: Nausea was controlled on 10 April 2018.
  - act: complain
    when: [role complaint]
    say: "{{ possessive }} latest complaint, recorded {{ seen }}, <be> {{ event }}"
    time: none
    given: {name: hip pain}
    example: Her latest complaint, recorded on 10 April 2018, was hip pain.
  - act: complain
    when: [several]
    say: "{{ event }} <be> the last symptoms recorded, {{ seen }}"
    time: none
    given: {name: hot flushes}
    example: Hot flushes were the last symptoms recorded, on 10 April 2018.
  - act: complain
    say: "{{ possessive }} last recorded symptom, {{ seen }}, <be> {{ event }}"
    time: none
    given: {name: hip pain}
    example: Her last recorded symptom, on 10 April 2018, was hip pain.
  - act: also has
    say: "{{ possessive }} history <include> {{ bare }}"
    time: none
    tense: present
    given: {name: asthma}
    example: Her history includes asthma.
