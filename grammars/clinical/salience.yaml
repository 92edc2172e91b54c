# What matters most, from 0 to 9. The first `score` that fits stands; without one, the lexicon's figure does.
# Then every `add` that fits is added. A score of 9 is never cut for length; below 3 an event is only counted.
salience:
  - {when: [hypothetical], score: 0}
  - {when: [routine, not cancer|anticancer|radiotherapy|surgery], score: 0}
  - {when: [death], score: 9}
  # "She has had surgery", with no date, place or reason, is no news beside the operations that are known.
  - {when: [generic, undated, unlinked, intervention, not anticancer|radiotherapy|has site], score: 2}
  - {when: [planned, not recent], score: 2}
  - {when: [next dose], score: 2}
  # An option that a letter sets aside ("no role for osimertinib") is not a treatment that was called off.
  - {when: [not_done, generic|undated], score: 2}
  # A scan that is only alluded to, with no result, tells a reader nothing.
  - {when: [imaging, occurred, in passing, unlinked, not has value|has interpretation], score: 2}
  - when: [family, relative friend|relative partner|relative husband|relative wife|relative spouse|relative girlfriend|relative boyfriend|relative neighbour|relative colleague]
    score: 0
  - {when: [family, drug|intervention|investigation|infection|toxicity|symptom|injury, not cancer], score: 1}
  - {when: [problem, cancer|metastasis|relapse|in situ, occurred], score: 9}
  - {when: [anticancer|surgery|radiotherapy|transplant, drug|intervention, occurred|ordered], score: 9}
  - {when: [anticancer|surgery|radiotherapy, declined|planned], score: 6}
  - {when: [anticancer|surgery|radiotherapy, not_done], score: 4}
  - {when: [family, cancer], score: 4}
  - {when: [family], score: 3}
  - {when: [suspected, cancer|metastasis|relapse], score: 5}
  - {when: [absent|not_done], score: 1}
  - {when: [social], score: 2}
  - {when: [vaccine|perioperative|vital|screening|visit], score: 1}
  - {when: [disease status], score: 5}
  - {when: [emergency, unlinked], score: 2}
  - {when: [emergency|performance status], score: 3}
  - {when: [unnamed, not investigation], score: 3}
  - {when: [biopsy|pathology, occurred, not has value], score: 7}
  - {when: [lab, not has value|has interpretation], score: 1}
  - {when: [unknown name, investigation|assessment, not imaging|endoscopy|tumour marker], score: 2}
  - {when: [admission], score: 5}

  - {when: [current, problem|drug, not routine|social|vaccine], add: 1}
  - {when: [near cancer, occurred|ordered, not routine], add: 2}
  - {when: [role complaint, occurred], add: 2}
  - {when: [interpretation high|interpretation low|interpretation abnormal, not routine], add: 1}
  - {when: [lab, not tumour marker|pathology|interpretation high|interpretation low|interpretation abnormal], add: -1}
  - {when: [generic, not cancer|anticancer|surgery|radiotherapy|metastasis|relapse], add: -2}
  - {when: [suspected|planned, not cancer|anticancer|surgery|radiotherapy|metastasis|relapse], add: -1}

# The longitudinal report's paragraphs, in this order within each period, and the nouns that count omissions.
groups:
  - {when: [family], title: Family history, noun: family illness}
  - {when: [absent], title: Problems, noun: negative finding}
  - {when: [hypothetical], title: Problems, noun: mention of a risk or option}
  - {when: [unnamed, problem], title: Problems, noun: problem given only as a code}
  - {when: [unnamed, investigation], title: Investigations, noun: test given only as a code}
  - {when: [unnamed, intervention], title: Interventions, noun: procedure given only as a code}
  - {when: [unnamed, drug], title: Drugs, noun: drug given only as a code}
  - {when: [social], title: Problems, noun: social finding}
  - {when: [problem], title: Problems, noun: problem}
  - {when: [allergy], title: Problems, noun: allergy record}
  - {when: [investigation], title: Investigations, noun: investigation}
  - {when: [assessment], title: Investigations, noun: assessment}
  - {when: [intervention], title: Interventions, noun: intervention}
  - {when: [anticancer], title: Interventions, noun: drug}
  - {when: [vaccine], title: Drugs, noun: vaccination}
  - {when: [drug], title: Drugs, noun: drug}
  - {when: [encounter, admission], title: Hospital care, noun: admission}
  - {when: [encounter], title: Hospital care, noun: visit}
  - {when: [death], title: Death, noun: record of death}
