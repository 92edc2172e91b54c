# Ways of saying a concept of the lexicon in a sentence that would not do as its name. Brackets hold choices.

recurrence: recurred, relapsed, recurs, (cancer|disease|tumour|tumor|lymphoma|melanoma) (has|had|) (come back|came back|returned), (cancer|disease) is back
disease progression: progressed, progressing
metastatic disease: metastasised, metastasized, metastatic to, spread to, spread into, spreading to, secondary spread, deposits in, deposit in
surgery: resected, excised, operated on
biopsy: biopsied
radiotherapy: irradiated, radiation
weight loss: lost (some|a lot of|) weight, losing weight
fatigue: tired, exhausted, worn out
nausea: (feels|feeling|felt) sick, nauseated, nauseous
vomiting: vomited, (been|being) sick, throwing up, threw up
numbness: numb
