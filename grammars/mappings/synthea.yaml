# Synthea's CSV export. Several of its tables have the same columns, so they are told apart by their names.
name: Synthea CSV
tables:
  - needs: [Id, BIRTHDATE, DEATHDATE, FIRST, LAST]
    constants: {kind: patient}
    columns: {patient: Id, born: BIRTHDATE, died: DEATHDATE, title: PREFIX, given: FIRST, family: LAST, sex: GENDER}
  - needs: [PATIENT, ENCOUNTERCLASS, START]
    constants: {kind: visit}
    columns: {patient: PATIENT, id: Id, kind: ENCOUNTERCLASS, name: DESCRIPTION, date: START, end: STOP, reason: REASONDESCRIPTION}
    values:
      kind: {inpatient: admission, emergency: emergency, "*": ""}
  - file: "*condition*"
    needs: &event [PATIENT, ENCOUNTER, CODE, DESCRIPTION]
    constants: {kind: problem, system: SNOMED}
    columns: {patient: PATIENT, name: DESCRIPTION, code: CODE, system: SYSTEM, date: START, end: STOP, visit: ENCOUNTER}
  - file: "*allerg*"
    needs: *event
    constants: {kind: allergy}
    columns:
      patient: PATIENT
      name: DESCRIPTION
      code: CODE
      system: SYSTEM
      date: START
      end: STOP
      category: TYPE
      reaction: DESCRIPTION1 + DESCRIPTION2
      severity: SEVERITY1 + SEVERITY2
  - file: "*medication*"
    needs: *event
    constants: {kind: prescription, system: RxNorm}
    columns: &treatment
      patient: PATIENT
      name: DESCRIPTION
      code: CODE
      date: [START, DATE]
      end: STOP
      reason: REASONDESCRIPTION
      visit: ENCOUNTER
  - {file: "*procedure*", needs: *event, constants: {kind: intervention, system: SNOMED}, columns: *treatment}
  - {file: "*immuni*", needs: *event, constants: {kind: vaccine, system: CVX}, columns: *treatment}
  - needs: [PATIENT, ENCOUNTER, CODE, DESCRIPTION, VALUE, UNITS, TYPE]
    constants: {kind: result, system: LOINC}
    columns:
      {patient: PATIENT, kind: CODE, name: DESCRIPTION, code: CODE, date: DATE, value: VALUE, unit: UNITS,
       category: CATEGORY, visit: ENCOUNTER}
    values:
      kind: {QALY: count simulation scores, DALY: count simulation scores, QOLS: count simulation scores, "*": ""}
  - needs: [PATIENT, MODALITY_CODE, BODYSITE_DESCRIPTION]
    constants: {kind: investigation}
    columns: {patient: PATIENT, id: Id, name: MODALITY_CODE, site: BODYSITE_DESCRIPTION, date: DATE, visit: ENCOUNTER}
    values:
      name: {DX: X-ray, CR: X-ray, CT: CT scan, MR: MRI scan, US: ultrasound, MG: mammogram, "*": imaging study}
  - {file: "*careplan*", needs: *event, columns: {patient: PATIENT}, count: care plans}
  - {file: "*device*", needs: *event, columns: {patient: PATIENT}, count: devices}
  - {file: "*suppl*", needs: *event, columns: {patient: PATIENT}, count: supplies}
  - {file: "*claim*", needs: [PATIENTID, PROVIDERID], columns: {patient: PATIENTID}, count: billing entries}
  - {file: "*payer*", needs: [PATIENT, PAYER], columns: {patient: PATIENT}, count: billing entries}
  - {file: "*expenses*", needs: [PATIENT_ID, PAYER_ID], columns: {patient: PATIENT_ID}, count: billing entries}
