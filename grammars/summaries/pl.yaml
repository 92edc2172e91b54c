name: Polish
stop: >-
  i w we z ze na do od po o u a się jest są był była było były być oraz lub że to ten ta te tego tej tym przez dla przy
  jak który która które których co za ma jego jej ich także też
negation: nie bez brak* neguje żadn* wykluczono nigdy
hedge: podejrzen* możliw* jeśli jeżeli prawdopodobn*
breaks: ale jednak lecz natomiast oprócz
self_words: pacjent*
relatives:
  mother: matk* matce mama
  father: ojciec ojca ojcu
  sister: siostr*
  brother: brat brata bracie
  son: syn syna
  daughter: córk*
  grandmother: babci* babk*
  grandfather: dziad*
  wife: żona żony
  husband: mąż męża
  family: rodzin* rodzic*
sides:
  left: lewy* lewa lewe* lewą lewo*
  right: prawy* prawa prawe* prawą prawostron*
  both: obustron* obu
units:
  hour: godzin*
  day: dzień dni dnia dniach
  week: tydzień tygodni tygodnie tygodniach
  month: miesiąc* miesięcy
  year: rok roku lat lata latach
times:
  month 1: stycz*
  month 2: luty lutego lutym
  month 3: marzec marca marcu
  month 4: kwiecień kwietni*
  month 5: maj maja maju
  month 6: czerwiec czerwca czerwcu
  month 7: lipiec lipca lipcu
  month 8: sierpień sierpni*
  month 9: wrzesień wrześni*
  month 10: październik*
  month 11: listopad*
  month 12: grudzień grudni*
  daily: dziennie codziennie
framing: pacjent*
