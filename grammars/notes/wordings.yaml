# Ways of saying a concept of the lexicon in a sentence that would not do as its name. Brackets hold choices.

recurrence: recurred, relapsed, recurs, (cancer|disease|tumour|tumor|lymphoma|melanoma) (has|had|) (come back|came back|returned|coming back|comes back|returns), (cancer|disease) is back
disease progression: progressed, progressing
metastatic disease: metastasised, metastasized, metastatic to, spread to, spread into, spreading to, secondary spread, deposits, deposit
surgery: resected, excised, operated on
biopsy: biopsied
radiotherapy: irradiated, radiation
weight loss: lost (some|a lot of|) weight, losing weight
fatigue: tired, exhausted, worn out
nausea: (feels|feeling|felt) sick, nauseated, nauseous
vomiting: vomited, (been|being) sick, throwing up, threw up
numbness: numb
haemoptysis: cough(ed|ing|s) up (some|) blood
alopecia: lost (her|his|all her|all his) hair, hair (fell|has fallen|is falling) out
pain: hurting, hurts
weight loss: wt loss
