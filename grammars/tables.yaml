# What people write in a plain event table. Case, spaces and punctuation are ignored, and earlier words are preferred.
columns:
  patient: >-
    patientid patientidentifier patientnumber patientno patientnum patid ptid pid mrn patientmrn medicalrecordnumber
    medicalrecordno hospitalnumber hospitalno hospno hospitalid unitnumber unitno urn urnumber recordnumber chartnumber
    personid subjectid usubjid participantid studyid caseid clientid memberid patient pt subject person participant
  nhs_number: nhsnumber nhsno nhs nhsid
  patient_name: patientname ptname fullname patientfullname patient
  family: surname familyname lastname patientsurname patientlastname
  given: forename forenames givenname firstname patientfirstname patientforename
  sex: sex gender patientsex
  born: dob dateofbirth birthdate born patientdob
  died: dateofdeath deathdate dod died
  date: >-
    eventdate dateofevent date startdate datestarted start started startedon onsetdate onset dateofonset datetime
    eventdatetime starttime startdatetime timestamp when from begin begindate effectivedate servicedate dateofservice dos
    visitdate encounterdate dateperformed performeddate performed collected collectiondate collectedon datecollected
    sampledate specimendate orderdate dateordered dategiven administered entrydate startdt eventdt dt day
  recorded: recordeddate daterecorded recorded dateentered
  end: >-
    enddate dateended end ended stopdate datestopped stop stopped until to finish finishdate enddatetime endtime
    resolveddate dateresolved resolutiondate resolved dischargedate enddt
  kind: >-
    kind eventkind eventtype typeofevent type category eventcategory recordtype entrytype itemtype class domain
    resourcetype event
  name: >-
    eventname name description eventdescription desc item itemname term label event concept conceptname display
    displayname codedescription what detail details title entry
  code: >-
    code eventcode icd10 icd10code icd10cm icd9 icd9code icd icdcode diagnosiscode dxcode snomed snomedct snomedcode loinc
    loinccode rxnorm procedurecode
  system: system codesystem codingsystem codetype vocabulary terminology icdversion
  value: value result resultvalue testresult labvalue numericvalue valuenum reading measurement score amount quantity
  unit: unit units uom resultunit resultunits valueunit valueuom unitofmeasure doseunit doseunits
  low: reflow referencelow rangelow lowerlimit
  high: refhigh referencehigh rangehigh upperlimit
  flag: flag abnormalflag interpretation
  dose: dose dosage totaldose
  route: route
  frequency: frequency freq
  fractions: fractions
  side: side laterality
  site: site bodysite
  stage: stage stagegroup
  tnm: tnm
  histology: histology morphology
  grade: grade
  severity: severity
  reaction: reaction
  relative: relative relation relationship
  intent: intent treatmentintent
  status: status eventstatus clinicalstatus state orderstatus
  reason: indication reasonfor for reasondescription
  why: reason why because cause dueto
  stop_reason: stopreason reasonstopped reasonforstopping discontinuationreason
  text: notetext note notes comment comments text freetext reporttext narrative remarks
# Where no heading is in those lists, the first that fits its pattern.
shapes:
  patient: \w*mrn\w*|(?:patient|pt|pat|subject|person|participant|case|study|hosp\w*)\w{0,8}(?:id|no|num|number|key|ref|code)|id
  date: (?!\w*(?:birth|death|end|stop|print|updat|modif|creat|export|next|due|expir|resol|review))\w*(?:date|time|dt|dttm)\w*
  end: \w*(?:end|stop)(?:date|time|dt|dttm)\w*
  kind: (?:event|item|record|activity)(?:class|cat|group)\w*
  name: (?:event|item|activity|concept|code|long)\w*(?:name|desc|text|label|title)\w*
  code: (?:opcs|cpt|icd|snomed)\w*
  status: (?:event|item|record|result|drug|medication|treatment|procedure)status
# Columns whose heading says what kind of thing they name. The heading with "date" before or after it dates them.
typed:
  problem: diagnosis condition problem dx primarydiagnosis symptom complaint
  allergy: allergy allergen allergies
  drug: drug medication medicine med regimen chemotherapy agent
  vaccine: vaccine immunisation immunization
  intervention: procedure operation surgery intervention radiotherapy
  treatment: treatment therapy
  result: test labtest lab analyte investigation observation result exam imaging
kinds:
  problem: >-
    problem diagnosis diagnoses dx condition symptom sign complaint disease disorder illness comorbidity cancer
    relapse recurrence progression complication problemlist pmh medicalhistory
  adverse event: adverseevent ae toxicity sideeffect adverseeffect
  family history: familyhistory fh fhx
  allergy: allergy allergies allergyintolerance intolerance adr
  investigation: investigation imaging scan radiology biopsy pathology histology endoscopy exam examination study diagnostic
  result: result test lab laboratory labtest labresult blood bloodtest observation obs measurement vital vitalsign assessment biomarker
  stage: stage staging
  intervention: intervention procedure surgery surgical operation op radiotherapy radiation radiationtherapy rt proc
  treatment: treatment therapy tx
  drug: >-
    drug medication med medicine chemotherapy chemo regimen immunotherapy hormonetherapy endocrinetherapy sact
    systemictherapy targetedtherapy medicationstatement medicationadministration infusion
  prescription: prescription rx medicationrequest medicationorder
  vaccine: vaccine vaccination immunisation immunization
  admission: admission inpatient hospitalisation hospitalization hospitalstay imp
  emergency: emergency ed er emer
  visit: visit encounter appointment outpatient clinic consultation amb ambulatory
  death: death died deceased
  note: note letter document report clinicalnote
  patient: patient
  finding: finding
# Status, state and action; "-" leaves the first as the kind of row has it.
statuses:
  "-": >-
    done performed given administered occurred happened final finalised finalized amended corrected preliminary resulted
    reported confirmed verified yes y true ok normal abnormal high low attended arrived discharged admitted diagnosed
    recorded present actual received delivered finished new positive unknown
  "- active": active ongoing current continuing continued continue chronic inprogress taking started open relapse recurrence stable
  "- stopped complete": completed complete
  "- stopped stop": stopped discontinued ceased ended dc withdrawn terminated
  "- stopped hold": onhold held paused suspended withheld
  "- resolved": resolved inactive past previous historic historical history remission inremission cured recovered closed
  ordered: ordered prescribed requested pending issued dispensed registered awaited
  planned: planned scheduled booked intended proposed proposal plan due future upcoming draft preparation waitinglist
  suspected: suspected possible probable provisional query differential unconfirmed ruleout likely
  absent: absent ruledout excluded refuted negative denied notpresent
  declined: declined refused patientdeclined patientrefused
  not_done: notdone notgiven cancelled canceled notperformed dna didnotattend noshow missed abandoned omitted no n false nottaken
  hypothetical: hypothetical potential risk considered offered discussed option
  family: family familyhistory
  error: enteredinerror error inerror deleted void erroneous
systems:
  http://snomed.info/sct: snomed snomedct sct snomedcode
  http://loinc.org: loinc loinccode
  http://www.nlm.nih.gov/research/umls/rxnorm: rxnorm
  http://hl7.org/fhir/sid/icd-10-cm: icd10cm icd10 icd10code 10
  http://hl7.org/fhir/sid/icd-9-cm: icd9cm icd9 icd9code 9
  http://hl7.org/fhir/sid/icd-10-pcs: icd10pcs
  http://hl7.org/fhir/sid/icd-9-cm/procedure-icd9: icd9proc
  http://www.ama-assn.org/go/cpt: cpt cpt4 hcpcs
  http://hl7.org/fhir/sid/cvx: cvx
  http://hl7.org/fhir/sid/ndc: ndc
  http://www.whocc.no/atc: atc
# Cells that say nothing, as they are written in lower case.
blanks: >-
  n/a null nan nat \n - -- – — . ? <na> (blank) 0000-00-00 #n/a
ongoing: ongoing present current active continuing todate now
