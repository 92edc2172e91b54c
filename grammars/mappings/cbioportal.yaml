# cBioPortal studies have no calendar. Any dates that Chronicle gave them would be invented.
name: cBioPortal
tables:
  - file: "*timeline*"
    needs: [PATIENT_ID, START_DATE, STOP_DATE, EVENT_TYPE]
    refuse: >-
      it is a cBioPortal timeline, whose START_DATE counts days and is no date; add each patient's date of diagnosis to
      the counts, and save the result as a plain event table (docs/tables.md)
  - file: "*clinical_[ps]a*"
    needs: [PATIENT_ID]
    refuse: it is a cBioPortal table, which has no dates; save its events as a plain event table (docs/tables.md)
