# The words of time. Each cue is a list of regular expressions in lower case, separated by spaces (\s is a space).
months:
  - january jan
  - february feb febuary
  - march mar
  - april apr
  - may
  - june jun
  - july jul
  - august aug
  - september sept sep
  - october oct
  - november nov
  - december dec
weekdays: [monday, tuesday, wednesday, thursday, friday, saturday, sunday]
# First and last month, north of the equator. A report prints the season's name, so the south only loses some order.
seasons:
  spring: [3, 5]
  summer: [6, 8]
  autumn: [9, 11]
  fall: [9, 11]
  winter: [12, 14]
  easter: [3, 4]
  thanksgiving: [11, 11]
  christmas: [12, 12]
  xmas: [12, 12]
numbers: >-
  one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen
  nineteen
tens: twenty thirty forty fifty sixty seventy eighty ninety
ordinals: >-
  first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth
  sixteenth seventeenth eighteenth nineteenth twentieth
# The least and the most that each may mean.
amounts:
  a: [1, 1]
  an: [1, 1]
  half a: [0.5, 0.5]
  half an: [0.5, 0.5]
  a couple of: [2, 3]
  a couple: [2, 3]
  couple of: [2, 3]
  a few: [2, 5]
  few: [2, 5]
  some: [2, 8]
  several: [3, 8]
  a number of: [3, 10]
  many: [5, 30]
units:
  hour: hours hour hrs hr h
  day: days day d
  week: weeks week wks wk w
  fortnight: fortnights fortnight
  month: months month mths mth mos mo mnths
  year: years year yrs yr y
  decade: decades decade
# Days from the day of writing.
days:
  today: 0
  tonight: 0
  this morning: 0
  this afternoon: 0
  this evening: 0
  yesterday: -1
  last night: -1
  the day before yesterday: -2
  tomorrow: 1
  the day after tomorrow: 2
cues:
  # After a number, these show that it is an amount and no date.
  measure: >-
    mg mcg µg ug g gm grams? kg lbs? ml mls cc l litres? liters? units? iu u mmol µmol umol nmol pmol meq ng pg ku miu
    c?gy cm mm mmhg kcal calories cells copies hrs hours h am pm tabs? tablets? caps? capsules? patients cases per x10
    milli\w+ micro\w+ bpm inch\w* ft feet
  # After n/m, these show that it is a count or a score.
  counted: >-
    (?:\w+\s){0,2}(?:nodes?|lns?|cores?|slns?|sns?) lymph positive negative \+ve pos neg involved cycles? doses?
    fractions? occasions? times bottles? cultures? samples? specimens? sets? pain severity intensity scale score
    strength power murmur systolic diastolic ejection reflex\w* pulses? vision bilaterally throughout packs? ppd
    normal\ssaline ns criteria points? polyps? blocks? sessions? steps? views? of\s(?:the|a|an|them|her|his)
    (?:on|out\sof)\s(?:a|the)\s(?:\w+\s)?scale in\s(?:severity|intensity) days? nights? weeks? months?
  # Before n/m, these show that it is a count or a score.
  scored: >-
    pain score[sd]? rate[sd] rating scale vas nrs gcs mmse moca amts? apgars? power strength grade gleason bp pressure
    acuity va vision nodes? lns? slnb? cores? murmur severity ratio titre titer version v section figure fig table
    page levels? fio2 bipap cpap peep g\d+p\d*
  # Before a four-figure number, these show that it is no year.
  numbered: >-
    at no number ref room suite box ext extension bleep pager tel phone fax mrn id unit ward code protocol trial study
    nsw vic qld wa sa tas act nt rtog swog ecog calgb nsabp eortc model serial lot batch dose total volume weight
    count level value rose\sto fell\sto up\sto down\sto was is were afp alp alt ast ggt ldh ck cpk cea psa hcg b?np
    probnp ferritin lipase amylase troponin d-dimer anc wbc platelets? ca\s?[\d-]+ igg iga igm b12 ebl output intake
  street: street st road rd avenue ave boulevard blvd drive lane way parkway highway
  # Before a month, a year or a yearless date.
  dating: >-
    in on since from until till til by during through throughout before after around about circa c\. ca\. dated between
    as\sof onset: started: began: early late mid- mid back\sin year
  # Before n/m, these make it likely to be a date.
  dated: >-
    ct mri pet scan echo biopsy bx cxr ultrasound mammogram colonoscopy labs dx diagnosed admitted discharged started
    stopped completed added inserted commenced given begun noted resected seen done performed scheduled\sfor booked\sfor date due
    (?:mon|tues|wednes|thurs|fri|satur|sun)day
  booked: >-
    (?:planned|scheduled|booked|set|made|arranged|rescheduled)(?:\sfor)? (?:target\s)?start(?:ing|\sdate)? beginning appt appointment
  # Earlier in the clause, these make "in six weeks" a time to come.
  coming: >-
    will shall 'll plan\w* review\w* r/v rv see follow\w* f/u fu return\w* rtc repeat\w* re-?check\w* re-?scan\w* due
    schedul\w+ book\w* arrang\w+ appointment opa clinic again back next reassess\w* re-?evaluat\w+ restag\w+ to\sstart
    to\sbegin call tci
  moved: moved postponed delayed deferred rescheduled changed forward
  # After a length of time, these show that it is an age, a rate or a statistic.
  no_span: >-
    old of\sage (?<=[y/.])o[mf]? (?:a|per|each|every)\s(?:day|week|month|year) (?:of\s)?gestation\w* pregnant (?:\w+[-\s]){0,2}survival
    late early apart risk male female man woman lady gentleman pack
