name: English
stop: >-
  a about also am an and any are as at be been being but by can could d did do does for from had has have having he her
  hers him his how i if in into is it its just like ll m me my of oh ok okay on or our out re really s she so some t that
  the their them then there these they this those to uh um up us ve very was we well were what when which who will with
  would yeah yes you your no not nt know mean kind little bit go going gonna get got let here all because than too
negation: >-
  no not nt never none nothing neither nor without denies denied deny denying negative_for free_of absence_of nil cannot
  unable non ruled_out unremarkable_for noncontributory_for
negation_after: absent is_negative was_negative are_negative were_negative none free is_denied was_denied was_ruled_out
not_negation: >-
  not_only not_sure nt_know not_know nt_remember why_do_nt why_not no_worries if_you_do_nt_mind or_not
  nt_catch nt_stop non_hodgkin* feel_free nt_it nt_you nt_they
hedge: >-
  if unless in_case might may possible possibly perhaps maybe suspect* suspicious suspicion rule_out risk_of risk_for
  consider considering concern_for concerned_about worried_about watch_for watch_out_for prevent make_sure whether
  could_be questionable likely probably probable should_she should_he should_you
breaks: >-
  but however although though except apart_from other_than besides aside_from just only because so which since why
  and_i and_he and_she and_you and_we and_it and_my and_your and_the and_there and_has and_is and_was and_reports
  and_takes and_some and_they and_that and_then yes
"yes": >-
  yes yeah yep yup correct right sure exactly absolutely definitely mm_hmm uh_huh mhm i_do i_did i_have i_am i_ve i_was
  it_does it_is it_did that_s_right that_s_correct that_is_right that_is_correct that_s_it that_hurts a_little a_bit sometimes
  occasionally of_course he_does she_does he_has she_has he_did she_did unfortunately ow ouch
"no": >-
  no nope nah not never none nothing neither negative i_do_nt i_did_nt i_have_nt i_m_not i_am_not i_do_not i_have_not
  i_did_not it_does_nt he_does_nt she_does_nt uh_uh mm_mm
asks: >-
  do_you did_you have_you are_you were_you does_it does_that does_this did_it is_there are_there is_it is_that has_it
  has_anyone does_anyone has_there how_about what_about any
asks_openly: how when where why which what tell_me
tags: okay ok alright right_all good_sound* sense_make* know_you
not_asking: ll to na will we i d can gonna wanna probably
consequence: ll will can would may might should could gonna
planned: >-
  prescrib* will ll going_to gonna want_to wanna want_you like_to like_you recommend* give_you put_you start order
  we_can let_s next asked_her asked_him
done: has_been have_been is_taking is_also_taking takes was_taking has_taken underwent has_had took
self_words: i you patient myself me we
third_person: he she they his her their him both
relatives:
  mother: mother* mom* mum mums mummy mama
  father: father* dad* papa
  sister: sister*
  brother: brother*
  son: son sons
  daughter: daughter*
  grandmother: grandmother* grandma* granny nana
  grandfather: grandfather* grandpa* granddad* grandad*
  aunt: aunt*
  uncle: uncle*
  cousin: cousin*
  wife: wife
  husband: husband*
  partner: partner boyfriend girlfriend friend roommate colleague coworker
  family: family familial parent parents sibling* relatives grandparent*
sides:
  left: left
  right: right
  both: bilateral* both
units:
  mg: mg mgs milligram*
  microgram: mcg µg μg ug microgram*
  g: g gram grams
  kg: kg kilo kilos kilogram*
  lb: lb lbs pound pounds
  ml: ml mls cc millilit*
  l: l liter* litre*
  unit: unit units iu
  mmol: mmol millimol*
  meq: meq milliequivalent*
  mm: mm millimet*
  cm: cm centimet*
  percent: "% percent per_cent"
  minute: minute minutes min mins
  hour: hour hours hr hrs
  day: day days
  week: week weeks wk wks
  month: month months
  year: year years yr yrs y_o yo
times:
  month 1: january jan
  month 2: february feb
  month 3: march
  month 4: april
  month 5: in_may of_may last_may since_may on_may this_may
  month 6: june
  month 7: july
  month 8: august
  month 9: september sept
  month 10: october oct
  month 11: november nov
  month 12: december
  Monday: monday*
  Tuesday: tuesday*
  Wednesday: wednesday*
  Thursday: thursday*
  Friday: friday*
  Saturday: saturday*
  Sunday: sunday*
  yesterday: yesterday last_night
  tomorrow: tomorrow
  daily: daily a_day per_day every_day each_day everyday every_morning every_night nightly qd bid b_i_d tid t_i_d
  weekly: weekly a_week per_week every_week each_week
  monthly: monthly a_month per_month every_month each_month
senses:
  more: increas* raise* higher bump* go_up went_up gone_up elevated high double
  less: decreas* reduc* lower_the lower_your lowered cut_back cut_down go_down went_down gone_down low
  start: start* begin began initiat* prescrib* put_you_on
  continue: continu* stay_on keep_taking still refill*
  stop: stop* discontinu* quit* come_off came_off hold_off
  better: better improv* resolv* reliev* relief help* alleviat*
  worse: worse* aggravat* exacerbat*
  normal: normal unremarkable fine good great clear
  abnormal: abnormal*
  positive: positive
  negative: negative
  benign: benign
  malignant: malignant
  upper: upper
  lower: lower
  before: before prior_to
  after: after following
opposites:
  - [more, less]
  - [start, stop]
  - [continue, stop]
  - [continue, more]
  - [continue, less]
  - [continue, start]
  - [better, worse]
  - [normal, abnormal]
  - [normal, more]
  - [normal, less]
  - [positive, negative]
  - [benign, malignant]
  - [upper, lower]
figures:
  "0.5": half
  "1": once first
  "2": twice second couple bid b_i_d
  "3": third thrice tid t_i_d
  "4": fourth qid q_i_d
  "5": fifth
  "6": sixth
  "7": seventh
  "8": eighth
  "9": ninth
  "10": tenth
  "12": twelfth dozen
drug_endings: >-
  olol pril sartan statin azole cillin mycin oxacin cycline dipine azepam oxetine triptan mab nib parin formin gliptin
  gliflozin profen codone morphone thiazide semide sone olone caine platin taxel xaban
everyday: >-
  dax all aid aids pet cat fit sob map cap top art arm lip sit ten men see use who sad mad bad gas pop rat tip ice hit hip
  chop ace add ago air bag bit cup did due eat fap gad ham lad led let lot met mid net pad pan pat pin rib sag sat set
  tab tag tap tea the was gist fish cast dash pain fast fall cold care rice pots crest
framing: >-
  patient patients report* state* note* noting denies denied deny endorse* present presents presented presenting today
  history significant currently current approximately experienc* recommend* advis* discuss* mr mrs ms miss dr doctor
  male female man woman gentleman lady pleasant office evaluation follow followup clinic visit include* including
  additionally otherwise however associated symptom* reveal* demonstrat* show* reviewed obtained ordered order plan
  positive negative known status post past medical prior previous* recent* time due complain* describe* mention*
  indicate* feel* felt continue* take takes taking taken use uses using noted evidence exam examination provided
  encourage* instruct* should since ago for further regard* well overall says said admits underwent performed does
  musculoskeletal cardiovascular respiratory constitutional gastrointestinal neurological genitourinary psychiatric
  auscultation palpation bpm mmhg
# Everyday words for what a note says in its own.
same:
  pain: pain* hurt* ache aches aching sore* tender* bothering killing_me
  swelling: swell* swollen edema* oedema*
  smoke: smok* tobacco cigarette* nonsmoker*
  alcohol: alcohol* drink* beer* wine
  drug: drug* medication* medicine* meds pill* tablet* illicit
  surgery: surger* surgical operation*
  allergy: allerg* intoleran* nkda
  died: died die dead deceased passed_away death
  child: child children kid kids
  breath: breath* dyspn*
  heart: heart cardiac
  kidney: kidney* renal
  abdomen: abdom* belly tummy stomach
  bruise: bruis* ecchymos*
  red: red redness erythema*
  vomit: vomit* throw_up throwing_up threw_up emesis
  tired: tired* fatigue*
  work: work* job employ*
  fall: fall falls fell falling
  live: live lives living lived resides
  x-ray: x_ray* xray* radiograph*
  foot: foot feet
  cannabis: cannabis marijuana weed
  return: follow_up followup come_back see_you see_her see_him return* recheck*
  year: old age aged
  difficulty: difficult* trouble* problem problems issue issues
  thought: thought* ideation*
  removal: remov* taken_out took_out
  side: side sided sides
# Where a quoted passage goes. The first heading with a word in the passage wins.
headings:
  Allergies: allergy allergies allergic
  Results: x_ray* xray* result* labs blood_work mri ekg ecg echocardiogram a1c
  Examination: >-
    exam examination examine listen* press palpat* vital* murmur auscultation range_of_motion tenderness appreciate
  Plan: >-
    prescrib* refer referral order recommend* follow_up refill* continue going_to gonna want_you want_to like_you
    suggest* come_back advise
  Assessment: assessment impression diagnosis i_think i_believe sounds_like consistent_with
  Social history: smok* alcohol drink* tobacco job live
  Medications: taking medication* tablets
