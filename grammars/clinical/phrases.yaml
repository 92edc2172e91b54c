# Noun phrases. The first rule whose `when` holds is used; docs/grammars.md lists the variables.
# `key` follows the name in a short description, `full` in a complete one. Examples show the full form.
phrases:
  - when: [unnamed]
    name: "{{ name }}"
    article: true
    given: {name: unnamed procedure (code 1234)}
    example: an unnamed procedure (code 1234)
  - when: [problem, metastasis|relapse]
    name: "{{ side }} {{ name }} {{ lead('in', place) }}"
    full: "{{ brackets(*tumour) }}"
    given: {name: bone metastases, site: spine and ribs}
    example: bone metastases in the spine and ribs
  - when: [problem, neoplasm, not cancer|in situ]
    name: "{{ side }} {{ name }} {{ lead('of', place) }}"
    full: "{{ brackets(*tumour) }}"
    given: {name: angiomatosis, site: liver, size: 14 mm}
    example: angiomatosis of the liver (14 mm)
  - when: [problem, cancer|in situ]
    name: "{{ side }} {{ name }} {{ lead('in' if name.endswith(' cancer') else 'of', place) }}"
    key: "{{ brackets(stage) }}"
    full: "{{ brackets(*tumour) }}"
    again: cancer
    given: {name: invasive ductal carcinoma, site: breast, laterality: left, stage: IIB, grade: "3"}
    example: invasive ductal carcinoma of the left breast (stage IIB, grade 3)
  - when: [problem]
    name: "{{ severity if severity.isalpha() }} {{ side }} {{ name }} {{ lead('in', place) }}"
    full: "{{ brackets(severity if not severity.isalpha(), score, size, result) }}"
    given: {name: pain, site: hip, laterality: right, severity: severe, score: 8/10}
    example: severe pain in the right hip (8/10)
  - when: [radiotherapy]
    name: "{{ intent }} {{ side }} {{ name }} {{ lead('to', place) }}"
    key: "{{ brackets(dose ~ (' in ' if dose and fractions else '') ~ count(fractions, 'fraction')) }}"
    again: radiotherapy
    article: false
    given: {name: radiotherapy, intent: palliative, site: T8-T9, dose: 8 Gy, fractions: "1"}
    example: palliative radiotherapy to T8-T9 (8 Gy in one fraction)
  - when: [regimen, chemotherapy]
    name: "{{ line }} {{ intent }} {{ name }} {{ 'chemotherapy' if 'therapy' not in name }}"
    again: chemotherapy
    article: false
    given: {name: FEC-T, intent: adjuvant}
    example: adjuvant FEC-T chemotherapy
  - when: [vaccine]
    name: "{{ name }}"
    article: false
    given: {name: influenza vaccine}
    example: influenza vaccine
  - when: [drug|anticancer, not surgery]
    name: "{{ line }} {{ intent }} {{ name }}"
    full: "{{ dosage }}"
    given: {name: anastrozole, intent: adjuvant, dose: 1 mg, route: oral, frequency: daily}
    example: adjuvant anastrozole 1 mg orally daily
  - when: [intervention]
    name: "{{ intent }} {{ side }} {{ name }} {{ lead('of', place) }}"
    full: "{{ brackets(aim) }}"
    given: {name: excision, site: chest wall, laterality: left, intent: curative}
    example: an excision of the left chest wall (curative intent)
  - when: [has value, investigation|assessment]
    name: "{{ side }} {{ name }} {{ lead('of', place) }}"
    article: false
    given: {name: body weight, value: "70"}
    example: body weight
  - when: [investigation|assessment]
    name: "{{ side }} {{ name }} {{ lead('of', place) }}"
    given: {name: biopsy, site: breast, laterality: left}
    example: a biopsy of the left breast
  - when: [allergy]
    name: "{{ name }}"
    key: "{{ brackets(reaction) }}"
    full: "{{ brackets(reaction, severity) }}"
    article: false
    given: {name: penicillin, reaction: rash, severity: severe}
    example: penicillin (rash, severe)
  - name: "{{ side }} {{ name }} {{ lead('of', place) }}"
    given: {name: home oxygen}
    example: home oxygen
