verbs:
  - {base: lend, past: lent}
