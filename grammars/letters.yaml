# The labels and titles in the headers of letters and reports. Each is a regular expression in lower case, in a list
# separated by spaces; _ stands for a space, and NO for "number", "no." or "#".
labels:
  # Whose it is.
  name: >-
    (?:patient|pt\.?|client|resident|member|child)(?:'s)?_(?:full_)?name name_of_(?:patient|client) patient_?name
    (?:re:?_)?patient_details
  patient: patient pt client resident member case_\d+(?:_of_\d+)? patient_\d+ patient/client
  bare_name: name full_name
  subject: re regarding subject concerning ref about
  family: (?:patient(?:'s)?_)?(?:surname|family_name|last_name)
  given: (?:patient(?:'s)?_)?(?:forenames?|given_names?|first_names?)(?:\(s\))?
  title: title
  sex: (?:patient_|legal_|birth_)?(?:sex|gender)(?:_at_birth)? age_?/_?(?:sex|gender) (?:sex|gender)_?/_?age
  pronouns: (?:preferred_)?pronouns?
  birth: >-
    (?:patient_)?(?:d\.?_?o\.?_?b\.?|d/o/b|date_of_birth|birth_?date)(?:_?/_?(?:age|sex|gender))* born(?:_on)? b\.
  nhs: nhs(?:_?NO|_id)? nhs/chi(?:_NO)?
  chi: chi(?:_?NO)?
  nhi: nhi(?:_?NO)?
  health_and_care: h_?&_?c(?:_NO)? hcn
  number: >-
    m\.?r\.?n\.?(?:_?NO)? mr_?NO urn u\.?r\.?(?:_?NO) ur umrn uhid crn(?:_NO)? phn(?:_NO)?
    (?:hospital|hosp\.?|unit|patient|pt|record|medical_record|med\.?_rec\.?|chart|case_?note|pas|district|folder|board|emis|client|health_card|health_record)_?(?:NO|id|identifier)
    hosp chart folder hrn (?:patient|hospital)_ref(?:erence)?
  other_number: >-
    (?:acc(?:ession|ount|t)?|lab|specimen|sample|tel(?:ephone)?|phone|mobile|fax|licen[cs]e|npi|gmc|nmc|provider|policy|member|group|claim|order|request|visit|encounter|episode|room|bed|report|document|job|study|trial|protocol|medicare|insurance|security|ref(?:erence)?|bleep|pager|ext|lot|serial|form|fin|csn|practice|gp)\.?_?(?:NO|id)
    acc(?:ession|t)? tel(?:ephone)?\.? phone ph mobile mob fax gmc npi bleep pager ext\.? ssn
  # Any other number is the patient's only if it stands among their details and nothing better does.
  bare_number: id NO [a-z]{2,12}\.?(?:_?#|_number|_no\.|_id) (?:case|file|reg|registration|op|ip|cr)\.?_no
  our_reference: y?our_ref(?:erence)?\.?
  # When it was written, from the best evidence to the weakest.
  seen: >-
    date_of_(?:service|visit|consult(?:ation)?|clinic|encounter|attendance|assessment|review|meeting|call|contact|evaluation|mdt|mdm|discussion)
    (?:service|visit|consult(?:ation)?|clinic|encounter|attendance|assessment|meeting|call|contact|conference|principal|note|mdt|mdm|treatment|infusion)_date
    date_seen seen(?:_in_clinic)?(?:_on)? dos d\.o\.s\.? clinic(?:_on|_of)? meeting(?:_of|_on)? attended(?:_on)?
  done: >-
    date_of_(?:op(?:eration)?|surgery|procedure|exam(?:ination)?|study|scan|test)
    (?:op(?:eration)?|surgery|procedure|exam(?:ination)?|study|scan|test)_date (?:date_)?performed(?:_on)? examined(?:_on)?
    scanned(?:_on)?
  discharged: date_of_discharge (?:discharge|disch\.?|d/c|separation)(?:_date|_dt)? dis_(?:date|dt) (?:date_)?discharged(?:_on)? out
  dated: >-
    date dated (?:letter|report|document|referral|entry|result)_date date_of_(?:summary|letter|report|referral|note|issue|entry)
    (?:date_)?reported(?:_on)? signed_out sign-?out_date (?:date_)?issued sent date_sent
  appointment: date_of_appointment (?:appointment|appt)(?:_date)?
  signed: >-
    (?:date_)?(?:dictated|typed|transcribed|signed|authori[sz]ed|verified|finali[sz]ed|created|completed|written|filed|prepared)(?:_on|_date)?
    date_of_dictation dictation_date dd dt final
  collected: >-
    (?:date_)?(?:collected|taken|sampled|obtained)(?:_on)? (?:collection|specimen|sample|biopsy)_date
    date_of_(?:collection|specimen|sample|biopsy) specimen_(?:taken|collected)
  admitted: date_of_admission (?:admission|admit|adm\.?)(?:_date|_dt)? (?:date_)?admitted(?:_on|_from_home)? doa in
  started: (?:date_)?received(?:_on|_date)? date_of_receipt sheet_started
  other_date: >-
    (?:date_)?(?:printed|generated|exported|faxed|requested|ordered|downloaded|retrieved)(?:_on|_at)? comparison lmp edd
    next_\w+(?:_date)? follow[-\s]?up_(?:date|due|appointment) review_(?:due|appointment) expires
    (?:print|request|order|due|start|end|stop|expiry|onset|diagnosis|revision|run|effective|death)_date date_of_\w+
  # Other people. A relative's details run to the end of the line or block.
  relative: >-
    (?:next_of_kin|nok|emergency_contact|carer|guardian|spouse|partner|mother|father|parent|wife|husband|son|daughter|donor|guarantor|subscriber|insured|policy_?holder|contact_person|proxy|baby)(?:'s)?(?:_(?:name|details|information|dob|mrn))?
  staff: >-
    (?:(?:referring|requesting|ordering|attending|reporting|responsible|registered|primary_care)_)?(?:gp|doctor|physician|clinician|consultant|provider|practitioner|surgeon|pathologist|radiologist|nurse|referrer|author|pcp)(?:'s)?(?:_(?:name|details|information))?
    attending to from cc attn attention caller (?:\w+ed|seen)_by
  # What belongs to the body, even where it stands among the header's fields.
  clinical: >-
    (?:\w+_){0,2}(?:diagnos[ie]s|dx) allerg\w+ exam(?:ination)? procedures?(?:_performed)? operation study regimen
    protocol indications? history hx cc specimens? problems? reason(?:_for_\w+)? treatment medications? cycle(?:/day)?
issuers:
  nhs: https://fhir.nhs.uk/Id/nhs-number
  chi: https://fhir.nhs.uk/Id/chi-number
  nhi: https://standards.digital.health.nz/ns/nhi-id
  health_and_care: https://fhir.hscni.net/Id/hcn
titles: {mr: male, master: male, sir: male, mrs: female, ms: female, miss: female, dame: female,
  mdm: female, mx: null, rev: null}
staff_titles: dr doctor prof professor sister nurse
particles: ó ní nic mac de del della da di du la le van von der den ter ten al el bin bint binte binti bte ibn dos das st ap
credentials: >-
  md do rn np pa pa-c mb mbbs mbchb frcs\w* frcp\w* frcr mrcp mrcs mrcgp frac\w+ facs facp phd aprn fnp cns consultant
  registrar surgeon oncologist pathologist radiologist secretary
# Words that end a name, or show that a phrase is none.
not_names: >-
  a i my the this that your our his her he she it we they you is was has had have am are and or of for with who in on at
  to from by re no not yes yeah ok okay oh well hello hi thanks thank good morning sorry please sure right fine um dear
  age aged male female sex gender born dob mrn nhs hospital ward bed room address tel phone date page patient patients
  name names unknown none sample test anonymous redacted colleague colleagues team sirs madam clinic unit department
  centre center medical health surgery practice trust street road avenue report letter note notes summary referral
  discharge consultation consult results result appointment review follow-up request urgent confidential private
  details information history plan diagnosis treatment record form copy new cancer oncology radiology pathology
  general regional university institute services care nursing progress operative operation telephone encounter
  outpatient inpatient admission continued self abc xyz abcd xxx xxxx years year yrs old tolerated denies reports states
surnames_too: ward good he street page fine new to an you
organisation: >-
  hospitals? nhs trust clinic centre center institute practice surgery department dept unit infirmary health\w*
  medical medicine laborator\w+ oncology radiology pathology associates university hospice
# In a header, a date after one of the first is the document's own unless one of the second is there too.
own_date: >-
  notes? visit report summary clinic letter follow-?_?up issued arrival encounter date consult\w* review call record
  meeting mdt mdm board assessment attendance contact entry time day (?:complet|sign|dictat|prepar|compil|report)ed_by
not_own_date: >-
  next last previous prior since due from until version rev\w*d rev v\d updated form booked your start\w* end print\w*
  request\w* order\w* planned birth born dob diagnos\w+ onset expir\w+ valid compar\w+ referr\w+ death died
closing: >-
  yours_(?:sincerely|faithfully|truly) sincerely (?:with_)?(?:kind|best|warm)(?:est)?_(?:regards|wishes) regards cc
  cop(?:y|ies)_to (?:electronically_)?signed dictated_by end_of_(?:report|document|note)
# The first that a title matches is its type.
types:
  discharge summary: (?:discharge|separation)_?(?:card|summary|letter|note|notification|report|referral|advice|information) dischargesummary d/c_summary ds e-?discharge transfer_of_care
  operation note: op(?:eration|erative)?_?(?:note|record|report|sheet) report_of_operation surgical_(?:note|report) operative_summary
  MDT record: mdt mdm multi-?disciplinary tumou?r_?board cancer_conference
  cytology report: cyto(?:patho)?logy
  histopathology report: histo(?:patho)?logy [a-z]{3,12}pathology (?:surgical|cellular|anatomic(?:al)?)_pathology surg_?path pathology(?:_report)? sp
  endoscopy report: endoscop(?:y|ist) colonoscopy gastroscopy bronchoscopy cystoscopy sigmoidoscopy ogd egd ercp
  radiology report: radiology imaging rad (?:ct|mri|pet(?:[-/]ct)?|ultrasound|x-?ray|mammogra\w+|bone_scan)
  laboratory report: lab(?:oratory)?_(?:report|results) blood_(?:results|tests)
  referral letter: referral
  telephone note: telephone_?(?:enc\w*|contact|call|note|triage) helpline hotline phone_(?:call|note)
  treatment summary: (?:treatment|radiotherapy|radiation|chemotherapy)_(?:summary|review) end_of_treatment
  nursing note: nursing nurse_note infusion day_unit
  emergency department note: emergency_(?:department|room) (?:ed|er|a&e)_(?:note|visit|attendance)
  admission note: admission_(?:note|clerking) history_(?:and|&)_physical h&p clerking
  procedure note: procedure_(?:note|report)
  consultation note: consult(?:ation)?
  clinic letter: clinic_letter outpatient_letter
  progress note: progress (?:office|annual|clinic|follow-?up)_?(?:visit|note) soap_note
  letter: letter
  note: note
