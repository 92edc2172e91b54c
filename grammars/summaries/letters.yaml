# An encounter's fields, in the order in which a model sees them, with the names that people give them.
fields:
  Patient: 'patient|age|sex|gender|alter|geschlecht'
  Reason: 'reason(?: for \w+)?|(?:chief |presenting )?complaint|cc|aufnahmegrund|vorstellungsgrund|indikation|fragestellung'
  History: 'history(?: of present illness)?|hpi|review of systems|symptoms|(?:aktuelle |jetzige |vegetative |eigen)?anamnese|wywiad'
  Past history: '(?:past )?(?:medical |surgical )history|past history|pmh|vorerkrankungen|vorgeschichte|nebendiagnosen?'
  Family history: 'family history|familienanamnese'
  Social history: 'social history|sozialanamnese'
  Allergies: 'allerg(?:y|ies|ien?)'
  Medications: '(?:current )?medications?|drugs|(?:aktuelle |bisherige |prä|vor|aufnahme)?medikation|medikamente|leki'
  Examination: '(?:physical )?exam(?:ination)?|findings|vitals(?: reviewed)?|(?:\w+ ?)?befunde?|(?:klinische|körperliche) untersuchung|status|badanie'
  Results: 'results?|labs?|imaging|tests|investigations|labor\w*|histo(?:logie)?|röntgen|ekg|\w*(?:graphie|grafie)|wyniki'
  Diagnosis: 'diagnos[ie]s|problems|(?:haupt|entlassungs)?diagnosen?|rozpoznanie'
  Therapy: 'therapy|treatment|procedures?|prescriptions?|therapien?|operation|op|entlassungsmedikation|medikation bei entlassung|leczenie'
  Follow-up: 'follow up|followup|next appointment|review|wiedervorstellung|kontrolle|nachsorge|zalecenia'
# The sections of a letter that close it, with the part of an epicrisis that each begins in.
closing:
  Diagnosis: 'assessment(?: and plan)?|impression|imp|epi[ck]ris\w+|(?:zusammenfass\w+ (?:und )?)?beurteilung|zusammenfassung'
  Therapy: 'plan|(?:therapie und |klinischer |stationärer )?verlauf(?: und \w+)?'
  Follow-up: 'instructions|(?:weiteres )?pro[cz]edere|(?:therapie)?empfehlung(?:en)?'
follow_up: 'follow.?up|return|come back|recheck|review in|see (?:her|him|you|me)|kontroll|wiedervorstell|nachsorge|termin'
sign_off: 'mit (?:\w+ ){1,3}grü(?:ß|ss)en|(?:freundliche|kollegiale) grü|yours (?:sincerely|faithfully)'
