# OMOP Common Data Model 5.3 and 5.4. Names come from the CONCEPT table where the export has one.
name: OMOP
lookups:
  concept: {key: concept_id, none: 0, needs: [concept_id, concept_name, vocabulary_id]}
tables:
  - needs: [person_id, year_of_birth]
    constants: {kind: patient}
    columns:
      patient: person_id
      identifier: person_source_value
      sex: [gender_concept_id, gender_source_value]
      born: birth_datetime
      birth_year: year_of_birth
      birth_month: month_of_birth
      birth_day: day_of_birth
    values:
      sex: {8507: male, 8532: female, 0: ""}
  - needs: [person_id, death_date]
    constants: {kind: death}
    columns:
      patient: person_id
      date: [death_date, death_datetime]
      name: [cause_concept_id -> concept.concept_name, cause_source_concept_id -> concept.concept_name]
      source_code: cause_source_value
  - needs: [person_id, condition_concept_id, condition_start_date]
    constants: {kind: problem}
    open_is_active: false
    columns:
      patient: person_id
      kind: condition_source_concept_id -> concept.vocabulary_id
      name: [condition_concept_id -> concept.concept_name, condition_source_concept_id -> concept.concept_name]
      code: condition_concept_id -> concept.concept_code
      system: condition_concept_id -> concept.vocabulary_id
      source_code: condition_source_value
      date: [condition_start_date, condition_start_datetime]
      end: condition_end_date
      dating: condition_type_concept_id
      status: condition_status_concept_id
      visit: visit_occurrence_id
    values:
      kind: &charted
        mimiciv_cond_chartevents_value: count bedside chart entries
        mimiciv_meas_chartevents_value: count bedside chart entries
        mimiciv_meas_chart: count bedside chart entries
        mimiciv_proc_datetimeevents: count bedside chart entries
        "*": ""
      # A bill or a claim dates the stay, not the illness.
      dating: {32821: noted, 32810: noted, 32811: noted, 32823: noted, 32824: noted, 32853: noted, 32859: noted, "*": ""}
      status: {32899: suspected, 4033240: suspected, 32906: resolved, "*": ""}
  - needs: [person_id, procedure_concept_id, procedure_date]
    constants: {kind: intervention}
    columns:
      patient: person_id
      kind: procedure_source_concept_id -> concept.vocabulary_id
      name: [procedure_concept_id -> concept.concept_name, procedure_source_concept_id -> concept.concept_name]
      code: procedure_concept_id -> concept.concept_code
      system: procedure_concept_id -> concept.vocabulary_id
      source_code: procedure_source_value
      date: [procedure_date, procedure_datetime]
      end: procedure_end_date
      dating: procedure_type_concept_id
      visit: visit_occurrence_id
    values:
      dating: {32821: by, "*": ""}  # a hospital's bill gives the day of discharge
      kind: *charted
  - needs: [person_id, drug_concept_id, drug_exposure_start_date]
    constants: {kind: prescription}
    open_is_active: false
    columns:
      patient: person_id
      kind: [drug_concept_id -> concept.vocabulary_id, drug_type_concept_id]
      name: [drug_concept_id -> concept.concept_name, drug_source_concept_id -> concept.concept_name]
      code: drug_concept_id -> concept.concept_code
      system: drug_concept_id -> concept.vocabulary_id
      source_code: drug_source_value
      date: [drug_exposure_start_date, drug_exposure_start_datetime]
      end: [verbatim_end_date, drug_exposure_end_date]
      route: [route_concept_id -> concept.concept_name, route_source_value]
      frequency: sig
      stop_reason: stop_reason
      visit: visit_occurrence_id
    values:
      kind: {CVX: vaccine, 32818: drug, 32830: drug, 32865: drug, 38000179: drug, 38000180: drug, 44787730: drug, "*": ""}
  - needs: [person_id, measurement_concept_id, measurement_date]
    constants: {kind: result, category: laboratory}
    columns:
      patient: person_id
      name: [measurement_concept_id -> concept.concept_name, measurement_source_concept_id -> concept.concept_name]
      code: measurement_concept_id -> concept.concept_code
      system: measurement_concept_id -> concept.vocabulary_id
      source_code: measurement_source_value
      date: [measurement_date, measurement_datetime]
      comparator: operator_concept_id
      value: [value_as_number, value_as_concept_id -> concept.concept_name, value_source_value]
      unit: [unit_source_value, unit_concept_id -> concept.concept_code]
      low: range_low
      high: range_high
      visit: visit_occurrence_id
    values:
      comparator: {4171756: <, 4171754: <=, 4172704: ">", 4171755: ">=", "*": ""}
  - needs: [person_id, observation_concept_id, observation_date]
    constants: {kind: result, category: survey}
    columns:
      patient: person_id
      kind: observation_concept_id -> concept.vocabulary_id
      name: [observation_concept_id -> concept.concept_name, observation_source_concept_id -> concept.concept_name]
      code: observation_concept_id -> concept.concept_code
      system: observation_concept_id -> concept.vocabulary_id
      source_code: observation_source_value
      date: [observation_date, observation_datetime]
      value: [value_as_number, value_as_string, value_as_concept_id -> concept.concept_name, value_source_value]
      unit: unit_source_value
      visit: visit_occurrence_id
    values:
      kind: {SNOMED: finding, ICD10CM: finding, ICD9CM: finding, "*": ""}
  - needs: [person_id, visit_concept_id, visit_start_date]
    constants: {kind: visit}
    columns:
      patient: person_id
      id: visit_occurrence_id
      kind: visit_concept_id
      date: [visit_start_datetime, visit_start_date]
      end: [visit_end_datetime, visit_end_date]
    values:
      kind: {9201: admission, 262: admission, 8717: admission, 32037: admission, 581385: admission, 8883: admission,
             9203: emergency, 8870: emergency, "*": ""}
  - needs: [person_id, note_date, note_text]
    constants: {kind: note}
    columns: {patient: person_id, date: note_date, name: note_title, text: note_text}
  - {needs: [person_id, device_concept_id], columns: {patient: person_id}, count: devices}
  - {needs: [person_id, specimen_concept_id], columns: {patient: person_id}, count: specimens}
  - {needs: [person_id, episode_concept_id], columns: {patient: person_id}, count: derived episodes}
  - {needs: [person_id, payer_plan_period_id], columns: {patient: person_id}, count: billing entries}
  - {needs: [person_id, condition_era_id], skip: true}
  - {needs: [person_id, drug_era_id], skip: true}
  - {needs: [person_id, dose_era_id], skip: true}
  - {needs: [person_id, observation_period_id], skip: true}
  - {needs: [person_id, visit_detail_concept_id], skip: true}
  - {needs: [cohort_definition_id], skip: true}
