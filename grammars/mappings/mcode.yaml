# The tables of the mCODE Extraction Framework, keyed by medical record number.
name: mCODE tables
tables:
  - needs: [mrn, familyName, givenName, dateOfBirth, birthsex]
    constants: {kind: patient}
    columns: {patient: mrn, identifier: mrn, family: familyName, given: givenName, sex: gender, born: dateOfBirth}
  - needs: [mrn, conditionId, code, dateOfDiagnosis]
    constants: {kind: problem}
    columns:
      patient: mrn
      id: conditionId
      name: displayName
      code: code
      system: codeSystem
      date: dateOfDiagnosis
      status: [verificationStatus, clinicalStatus]
      site: bodySite
      side: laterality
      histology: histology
    values:
      status: {confirmed: ""}
  - needs: [mrn, conditionId, stageGroup]
    constants: {kind: stage}
    columns: {patient: mrn, about: conditionId, stage: stageGroup, tnm: t + n + m, category: type, date: effectiveDate}
  - needs: [mrn, diseaseStatusCode]
    constants: {kind: result, name: Cancer disease status, code: 97509-4, system: LOINC}
    columns:
      patient: mrn
      about: conditionId
      value: diseaseStatusText
      value_code: diseaseStatusCode
      date: dateOfObservation
      status: observationStatus
    values:
      value_code: {not-asked: "", 709137006: ""}
      value: {not evaluated: ""}
  - needs: [mrn, observationId, code]
    constants: {kind: result}
    columns: {patient: mrn, name: displayName, code: code, system: codeSystem, value: value, category: valueCodeSystem,
              date: effectiveDate, status: status}
  - needs: [mrn, procedureId, code]
    constants: {kind: intervention}
    columns:
      patient: mrn
      id: procedureId
      name: displayName
      code: code
      system: codeSystem
      date: effectiveDate
      status: status
      about: conditionId
      reason: reasonDisplayName
      site: bodySite
      side: laterality
      intent: treatmentIntent
  - needs: [mrn, medicationId, code, startDate]
    constants: {kind: drug}
    columns: {patient: mrn, id: medicationId, name: displayText, code: code, system: codeSystem, date: startDate,
              end: endDate, reason: treatmentReasonDisplayText, intent: treatmentIntent, status: status}
  - needs: [mrn, requestId, code, authoredOn]
    constants: {kind: prescription}
    columns:
      patient: mrn
      id: requestId
      name: displayText
      code: code
      system: codeSystem
      date: authoredOn
      reason: treatmentReasonDisplayText
      intent: procedureIntent
      status: status
      category: intent
      dose: doseQuantityValue
      unit: doseQuantityUnit
      route: dosageRoute
      frequency: timingCode
  - needs: [mrn, adverseEventCode]
    constants: {kind: adverse event}
    columns:
      patient: mrn
      name: adverseEventDisplayText
      code: adverseEventCode
      system: adverseEventCodeSystem
      date: effectiveDate
      end: resolvedDate
      cause: suspectedCauseId
      status: actuality
      severity: severity
      grade: grade
  - needs: [mrn, encounterId, classCode]
    constants: {kind: visit}
    columns: {patient: mrn, id: encounterId, kind: classCode, date: startDate, end: endDate, status: status}
    values:
      kind: {IMP: admission, ACUTE: admission, NONAC: admission, EMER: emergency, "*": ""}
  - {needs: [mrn, appointmentId, serviceCategory], columns: {patient: mrn}, count: appointments}
  - {needs: [mrn, trialSubjectID], columns: {patient: mrn}, count: trial records}
  - {needs: [mrn, changed, dateOfCarePlan], columns: {patient: mrn}, count: care plans}
  - {file: "*mrns", needs: [mrn], skip: true}
