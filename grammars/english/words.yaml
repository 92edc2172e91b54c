# Word forms that no spelling rule gives. Any other verb or noun is inflected regularly.
verbs:
  - {base: admit, past: admitted}
  - {base: begin, past: began, participle: begun}
  - {base: cancel, past: cancelled}
  - {base: control, past: controlled}
  - {base: do, past: did, participle: done}
  - {base: fall, past: fell, participle: fallen}
  - {base: find, past: found}
  - {base: fit, past: fitted}
  - {base: give, past: gave, participle: given}
  - {base: go, past: went, participle: gone}
  - {base: have, past: had}
  - {base: hold, past: held}
  - {base: make, past: made}
  - {base: occur, past: occurred}
  - {base: plan, past: planned}
  - {base: recur, past: recurred}
  - {base: refer, past: referred}
  - {base: rise, past: rose, participle: risen}
  - {base: see, past: saw, participle: seen}
  - {base: show, past: showed, participle: shown}
  - {base: stop, past: stopped}
  - {base: take, past: took, participle: taken}
  - {base: think, past: thought}
  - {base: transfer, past: transferred}
  - {base: undergo, past: underwent, participle: undergone}
  - {base: withdraw, past: withdrew, participle: withdrawn}
  - {base: withhold, past: withheld}

nouns:
  - {base: analysis, plural: analyses}
  - {base: axilla, plural: axillae}
  - {base: calf, plural: calves}
  - {base: foot, plural: feet}
  - {base: diagnosis, plural: diagnoses}
  - {base: metastasis, plural: metastases}
  - {base: stenosis, plural: stenoses}
  - {base: thrombosis, plural: thromboses}
  - {base: urinalysis, plural: urinalyses}

# The article follows the sound. The first rule that fits wins; otherwise a vowel takes "an".
articles:
  - {article: an, before: [unid, unin, unim, hour, honest, heir, x-], example: an unidentified mass}
  - {article: a, before: [uni, ure, uri, uro, use, usu, ute, uve, uvu, eu, one, once], example: a urinalysis}
  # Capitals are spelt out letter by letter, unless they are said as a word.
  - {article: a, before: [FISH, FOLF, FIGO, FEC, MUGA, LEEP, LLETZ, SPECT, HER, HIDA, RAST, SARS, NYHA, STEMI, U],
     example: a MUGA scan}
