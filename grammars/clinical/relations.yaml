# From clinical relations to rhetorical ones. `nucleus` is the end of the relation that is being told, and `when`
# tests the event at the other end: it is "new" if it has not been told and has no sentence of its own to come.
# A relation that no rule fits is left unsaid. Only a stated one may be worded as a cause or a purpose.
# In each example the first name is the nucleus.
relations:
  - {relation: indication, basis: stated, nucleus: source, when: [occurred|suspected], rhetoric: purpose,
     given: [intervention surgery, problem cancer], example: she had surgery for cancer}
  - {relation: indication, basis: stated, nucleus: target, when: [new, occurred, investigation, not has value],
     rhetoric: solution, act: investigated, given: [problem sepsis, investigation ultrasonography],
     example: and investigated with ultrasonography}
  - {relation: indication, basis: stated, nucleus: target, when: [new, occurred, drug|intervention],
     rhetoric: solution, act: treated, given: [problem sepsis, drug meropenem], example: and treated with meropenem}
  - {relation: indication, basis: stated, nucleus: target, when: [new, ordered, drug],
     rhetoric: solution, act: prescribed for, given: [problem sepsis, drug meropenem],
     example: was prescribed meropenem for it}
  - {relation: indication, basis: inferred, nucleus: target,
     when: [new, occurred, drug|intervention|investigation, not has value],
     rhetoric: circumstance, act: also had, given: [problem sepsis, drug meropenem], example: She received meropenem}
  - {relation: indication, basis: inferred, nucleus: target, when: [new, ordered, drug],
     rhetoric: circumstance, act: also prescribed, given: [problem sepsis, drug meropenem],
     example: She was prescribed meropenem}

  - {relation: revealed, basis: stated, nucleus: source, when: [occurred|suspected|absent], rhetoric: elaboration,
     act: revealed, given: [investigation biopsy, problem cancer], example: "a biopsy, which revealed cancer"}
  - {relation: revealed, basis: stated, nucleus: target, when: [new, occurred], rhetoric: evidence,
     act: shown by, given: [problem cancer, investigation biopsy], example: a biopsy revealed cancer}

  - {relation: caused, basis: stated, nucleus: source, when: [new|satellite, occurred], rhetoric: result,
     act: caused, given: [drug docetaxel, problem nausea], example: "docetaxel, which caused nausea"}
  - {relation: caused, basis: stated, nucleus: target, when: [occurred|ordered], rhetoric: attribution,
     given: [problem nausea, drug docetaxel], example: attributed to docetaxel}
  - {relation: caused, basis: inferred, nucleus: source, when: [new, occurred], rhetoric: result,
     act: followed by, given: [drug docetaxel, problem nausea], example: "docetaxel, which was followed by nausea"}

clauses:
  - act: treated
    when: [later]
    say: "further treatment <include> {{ dated }}"
    given: {name: sepsis, others: meropenem}
    example: Further treatment included meropenem.
  - act: treated
    say: "{{ event }} <be treat> with {{ dated }}"
    given: {name: sepsis, others: meropenem}
    example: Sepsis was treated with meropenem.
  - act: prescribed for
    say: "{{ patient }} <be prescribe> {{ dated }} for {{ event }}"
    given: {name: asthma, others: salbutamol}
    example: She was prescribed salbutamol for asthma.
  - act: investigated
    say: "{{ event }} <be investigate> with {{ dated }}"
    given: {name: anaemia, others: imaging}
    example: Anaemia was investigated with imaging.
  - act: also had
    when: [later]
    say: "{{ patient }} <go> on to have {{ dated }}"
    given: {name: sepsis, others: meropenem}
    example: She went on to have meropenem.
  - act: also had
    when: [only drugs]
    say: "{{ patient }} <receive> {{ dated }}"
    given: {name: sepsis, others: meropenem}
    example: She received meropenem.
  - act: also had
    say: "{{ patient }} <have> {{ dated }}"
    given: {name: sepsis, others: meropenem}
    example: She had meropenem.
  - act: also prescribed
    say: "{{ patient }} <be prescribe> {{ dated }}"
    given: {name: asthma, others: salbutamol}
    example: She was prescribed salbutamol.
  - act: revealed
    when: [no news]
    say: "{{ event }} <show> {{ others }}"
    given: {name: imaging, others: no metastases}
    example: Imaging showed no metastases.
  - act: revealed
    say: "{{ event }} <reveal> {{ others }}"
    given: {name: imaging, others: cancer}
    example: Imaging revealed cancer.
  - act: shown by
    when: [found]
    say: "{{ event }} <be> also shown by {{ dated }}"
    given: {name: cancer, others: imaging}
    example: Cancer was also shown by imaging.
  - act: shown by
    say: "{{ event }} <be show> by {{ dated }}"
    given: {name: cancer, others: imaging}
    example: Cancer was shown by imaging.
  - act: caused
    say: "{{ event }} <cause> {{ others }}"
    given: {name: docetaxel, others: nausea}
    example: Docetaxel caused nausea.
  - act: followed by
    say: "{{ event }} <be follow> by {{ others }}"
    given: {name: docetaxel, others: nausea}
    example: Docetaxel was followed by nausea.
  - act: include
    when: [investigation, results]
    say: "{{ event }} <show> {{ results }}"
    given: {name: imaging, others: haemoglobin}
    example: Imaging showed haemoglobin.
  - act: include
    say: "{{ event }} <include> {{ dated }}"
    given: {name: chemotherapy, others: docetaxel}
    example: Chemotherapy included docetaxel.
