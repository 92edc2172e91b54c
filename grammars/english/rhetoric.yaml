# How each rhetorical relation is worded. Nothing here is clinical.
#   phrase:   the satellite is a noun phrase inside the nucleus's clause
#   relative: the satellite is a relative clause, or a sentence of its own where that would be long or ambiguous
#   sentence: the satellite is always a sentence of its own
rhetoric:
  - name: purpose
    form: phrase
    pattern: "{{ nucleus }} for {{ satellite }}"
    given: [she had surgery, the cancer]
    example: she had surgery for the cancer
  - name: cause
    form: phrase
    pattern: "{{ nucleus }} because of {{ satellite }}"
    given: [it was stopped, nausea]
    example: it was stopped because of nausea
  - name: attribution
    form: phrase
    pattern: "{{ nucleus }}, attributed to {{ satellite }}"
    given: [she had nausea, morphine]
    example: she had nausea, attributed to morphine
  - name: result
    form: relative
    pattern: "{{ nucleus }}, which {{ satellite }}"
    given: [she received docetaxel, caused neuropathy]
    example: she received docetaxel, which caused neuropathy
  - name: elaboration
    form: relative
    pattern: "{{ nucleus }}, which {{ satellite }}"
    given: [she had a biopsy, revealed cancer]
    example: she had a biopsy, which revealed cancer
  - name: solution
    form: relative
    pattern: "{{ nucleus }}, which {{ satellite }}"
    given: [she had sepsis, was treated with meropenem]
    example: she had sepsis, which was treated with meropenem
  # Not a relation, but what stands in for a relative clause on the subject.
  - name: coordination
    form: relative
    pattern: "{{ nucleus }} and {{ satellite }}"
    given: [cancer was diagnosed, treated with surgery]
    example: cancer was diagnosed and treated with surgery
  - {name: background, form: sentence, example: Cancer was diagnosed. She had surgery.}
  - {name: evidence, form: sentence, example: Cancer was diagnosed. It was found on a biopsy.}
  - {name: circumstance, form: sentence, example: She had sepsis. She also received meropenem.}
