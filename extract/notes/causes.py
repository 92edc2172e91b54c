"""Harm that a sentence only suggests a treatment did. It is marked inferred, so no report words it as a cause."""

from extract.notes.model import Group, Mention, Sentence, phrase
from grammars.concepts import lexicon

_MOST_GROUPS = 12


def effects(treatment: Group, problems: list[Mention]) -> list[Mention]:
    """Order in time points to a cause only of what is no cancer, nor what the treatment is for."""
    known = lexicon()
    treats = {name for m in treatment.members if (concept := known.get(m.name)) for name in concept.treats}
    return [m for m in problems if not m.has("cancer", "neoplasm") and m.name not in treats and not m.past]


def suggest_causes(sentence: Sentence) -> None:
    """As in "a rash while on allopurinol", "neuropathy, probably from oxaliplatin" and "lithium toxicity"."""
    shape, groups = sentence.shape, sentence.groups[:_MOST_GROUPS]
    tied = {tie.target for mention in sentence.mentions for tie in mention.ties if not tie.about_action}
    harm_talk = phrase("harm_talk").within(shape)
    for problem in groups:
        if problem.letter != "P" or phrase("background_problem").ends(shape, problem.first):
            continue
        if phrase("got_better").starts(shape, problem.last):
            continue
        onset = harm_talk or phrase("onset").ends(shape, problem.first)
        for treatment in groups:
            drugs = [m for m in treatment.members if m.kind == "drug" or m.has("anticancer", "radiotherapy")]
            drugs = [m for m in drugs if harm_talk or sentence.section not in ("history", "medication")]
            if not drugs or phrase("remedy").ends(shape, treatment.first):
                continue
            if treatment.first > problem.first:
                gap = shape[problem.last : treatment.first].strip()
                suggested = phrase("harm_then_drug").within(gap) or (onset and phrase("harm_with_drug").within(gap))
            else:
                gap = shape[treatment.last : problem.first].strip()
                named = None if gap else phrase("harm_name").ends(problem.members[0].name)
                suggested = named or phrase("drug_then_harm").within(gap)
            if not suggested or phrase("other_matter").within(gap):
                continue
            harms = [m for m in problem.members if m.kind == "problem" and not m.is_spread]
            harms = [m for m in harms if harm_talk or not m.has("chronic") or phrase("onset_verb").within(shape)]
            for harm in harms if harm_talk else effects(treatment, harms):
                for drug in drugs if harm not in tied else ():
                    if not any(tie.target is harm or (tie.type == "caused" and not tie.inferred) for tie in drug.ties):
                        drug.tie("caused", harm, inferred=True)
