"""Knowledge as data: the lexicon, the grammars and the text rules."""
