name: German
stop: >-
  der die das den dem des ein eine einer eines einem einen und oder mit von vom zu zur zum im in am an auf aus bei für
  ist sind war waren wurde wurden wird werden hat hatte haben sich sie er es wir ich als auch nach über unter sowie dass
  wie noch bis durch seit ihr ihre sein seine
negation: kein* nicht ohne nie niemals weder verneint ausschluss
negation_after: verneint ausgeschlossen nicht_nachweisbar nicht_nachgewiesen negativ
hedge: verdacht v_a möglich* falls wenn eventuell fraglich* ggf
breaks: aber jedoch sondern außer allerdings
self_words: patient patientin
relatives:
  mother: mutter
  father: vater*
  sister: schwester
  brother: bruder*
  son: sohn*
  daughter: tochter
  grandmother: großmutter oma
  grandfather: großvater opa
  aunt: tante
  uncle: onkel
  wife: ehefrau
  husband: ehemann
  family: famili* eltern geschwister
sides:
  left: link* li
  right: rechts* rechte* re
  both: beidseit* bds beide*
units:
  unit: ie einheit*
  minute: minute*
  hour: stunde*
  day: tag tage tagen
  week: woche wochen
  month: monat monate monaten
  year: jahr jahre jahren
times:
  month 1: januar jänner
  month 2: februar
  month 3: märz
  month 4: april
  month 5: mai
  month 6: juni
  month 7: juli
  month 8: august
  month 9: september
  month 10: oktober
  month 11: november
  month 12: dezember
  daily: täglich* tgl
  weekly: wöchentlich*
senses:
  more: erhöh* gesteigert
  less: reduzier* erniedrigt* gesenkt
  start: begonnen beginn angesetzt
  stop: abgesetzt beendet pausiert
opposites: [[more, less], [start, stop]]
framing: patient patientin herr frau
