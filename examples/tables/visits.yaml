# A mapping for visits.csv, each of whose rows holds a diagnosis and a drug. The data is invented.
name: Our clinic list
tables:
  - columns: {patient: Ref, date: Seen, name: Dx}
    constants: {kind: problem}
  - columns: {patient: Ref, date: Seen, name: Rx, reason: Dx, status: Outcome}
    constants: {kind: drug}
    values:
      status: {G: given, R: declined}
