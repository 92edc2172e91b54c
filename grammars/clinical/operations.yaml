# Operations that are no part of a cancer's treatment, however near to it in time, unless a source says that they were
# done for it. Each word is looked for at the start of any word of the operation's name.
unrelated:
  - words: [coronary, valve, valvul, pacemaker, defibrillator, cardiopulmonary, aneurysm, endarterectomy, varicose]
  - words: [caesarean, episiotomy, tubal ligation, sterilisation, vasectomy, termination of pregnancy, circumcision]
  - words: [cataract, vitrectomy, tooth, teeth, dental, adenoidectomy, grommet, septoplasty]
  - words: [hip replacement, knee replacement, arthroplasty, arthroscop, menisc, carpal tunnel, tendon, ligament, bunion]
  - words: [hernia, haemorrhoid, appendicectomy, appendectomy, bariatric]
