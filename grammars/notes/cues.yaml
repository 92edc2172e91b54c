# Cues for ConText. Each governs what follows it in the sentence, until a cue that is named in `until`.
# Brackets hold choices, and COMMA is a comma. Capitals stand for what was found in the text:
# P problem, D drug, T other treatment, I investigation, A assessment, and @ for a time.
# Where cues overlap, the longest wins: that is how "no change in" escapes "no".

negation:
  status: absent
  kinds: PDTI
  until: [turn, subject, reason, setting, fact, stop, aside, present, idle_negation]
  phrases: |
    no, nil, without, w/o, denies, denied, deny, denying, neither, nor, (negative|neg|-ve) for, (free|clear) (of|from), absence of, lack of
    (no|without) (evidence|sign|signs|history|suggestion|features|indication|complaints|report|reports|findings) of, no h/o, no hx of, no past history of
    no (known|prior|previous|personal) history of, no longer (has|have|having|any), (ruled|rules|ruling) out, outruled, outrules, (excluded|excludes), zero
    (not|never) (had|have|has|been having|experienced|noticed|noted|developed|reported|report|show|showed|shown|reveal|revealed|demonstrate|demonstrated)
    not (identify|detect|find|see|feel|develop|experience|notice|describe|complain of|complaining of|endorse|suggest|support|confirm|associated with|accompanied by)
    (fails|failed) to (show|reveal|demonstrate|identify|detect), not (consistent|in keeping|compatible) with, not (suggestive|typical|diagnostic|indicative) of
    (no|nothing|not) (findings|features|evidence|) to (suggest|indicate|support), (no|not|nothing) (concern|concerns|concerning|suspicious|suspicion|worrisome) (for|of|about)
    (unremarkable|normal) for, (argues|argue|evidence) against, not (think|believe), not (thought|felt|believed|considered) to (be|have|represent)
    (no|nothing|not|without) (P|) (suspicious for|concerning for|suggestive of|to suggest), not (due|related|attributable) to, not (caused by|because of)
    no (one|body) has found, cleared of, at no (time|point)
    not (reporting|having|experiencing|showing|noticing|describing|endorsing|troubled by|suffering from)
    no (demonstrated|reported|confirmed|known|proven|diagnosed), none of
    (argues|argue|arguing|argued|speaks|speak|goes|go|counts|count|militates|weighs|tells|points|is|are|was|were) (strongly|firmly|much|) against, (points|point|pointing) away from, excluding, discounts, discounted, refutes, refuted, disproves, disproved, dispels, eliminates
    no (support|basis|grounds|proof|hint|trace|stigmata|question|recurrence|episode|episodes|diagnosis) (for|of), (inconsistent|incompatible) with, (short|shy) of (P|a diagnosis of), (not|never) (meet|meeting|fulfil|fulfill|satisfy) (the|) criteria for
    (not|never) (been|) (diagnosed with|treated for|troubled with|suffered|suffered from|amount to|amounting to|represent|look like|sound like|behave like|fit with|convinced)
    (nothing|little) (to|that would) (suggest|indicate|support|imply), nothing (resembling|in the way of|by way of|pointing to), (ruled|rules|ruling) (firmly|definitely) out, (negative|-ve) (screen|workup|work-up|evaluation|testing) for
    (says|said|answers|answered) no to, not a known, no (h/o|k/c/o), not k/c/o, (remained|remains|stayed) free of, (spared|escaped) (any|the), (reassured|reassurance) (her|him|) (that|) (this|it) is not
    (pertinent|relevant|important|) negatives :, negative :, -ve P, (insufficient|inadequate|not enough) evidence (for|of|to)
    not (exhibit|exhibited|display|displayed|manifest|encounter|encountered|suffer|sustain|sustained|appear to have|seem to have|pick up|disclose|contain|harbour|harbor|indicate|raise concern for)
    (none|neither) (contains|contained|contain|shows|showed|show|has|had|harbours|harbors|is involved by|reveals|revealed)
    nowhere (is|was) there, (unable|not able|failed) to (elicit|find|detect|demonstrate|identify|palpate|feel|see|confirm), (innocent|devoid) of, (uninvolved|unaffected|not involved) by, absent :, disposes of, disposed of
    ø, neg, (low|no) c/f
    no longer (reports|complains of|describes|gets|suffers from|feels|experiences)
bare_not:
  status: absent
  kinds: PDTI
  reach: 6
  until: [turn, subject, reason, setting, fact, stop, aside, present, comma, idle_negation]
  phrases: not, never, cannot
idle_negation:
  phrases: |
    no (significant|appreciable|interval|real|major|further|obvious|) (change|changes|increase|decrease|improvement|reduction|relief|response|benefit|worsening|difference) (in|of|to|from|with)
    without (significant|much|any|) (change|improvement|relief|benefit|difficulty|incident|delay|contrast|problems|issues), (with|w) (and|or|/) without
    not (only|just|yet resolved|resolved|improved|improving|changed|settled|settling|helped|helping|relieved|controlled|responded|responding|respond|help|improve|settle)
    not (tolerate|tolerated|tolerating|cope|sleep|sleeping|eating|bothered by|troubled much by|surprisingly|unexpectedly|otherwise specified|limited to|to mention)
    (cannot|can not|could not) (tolerate|sleep|walk|eat|manage), no (doubt|special type|wonder|better), gram negative, not (missed|miss), no missed
    but not limited to, (with or|with and) without, no (one|matter), whether or not
    no longer (taking|takes|on|using|uses|needs|needing|requires)
    not (stop|stopped|interrupted|delayed|regret|regretted|mind|bother|bothered|affect|affected|surprising|long after|long before), never (regretted|missed|minded), (no|without) (a|any|) (break|breaks|interruption|interruptions|delays|trouble with|problems with|issues with|objection|contraindication)
    not (feasible|possible) (with|because of|due to)
    (not|never) been (free of|free from|without), without (a|any|) doubt, (not|never) (responded|respond|responding) to
suspicion:
  status: suspected
  kinds: PA
  until: [turn, subject, setting, confirmation, stop, fact]
  phrases: |
    ?, ??, query, queried, possible, possibly, poss, probable, probably, prob, likely, presumed, presumably, presumptive, suspected, suspect, suspects, questionable
    (suspicious|suspicion|concerning|worrisome|worrying|equivocal|indeterminate) (for|of), concern (for|of), (suggestive|possibility|question|likelihood) of, suggests, suggesting, suggest
    (may|might|could) (well|also|) (represent|reflect|indicate|be|have), (rule|ruling) out the possibility of, rule out, r/o, to exclude, exclude, to rule out
    (cannot|can not|could not|unable to|does not|do not|did not|not) (entirely|completely|definitely|fully|) (exclude|rule out), (favour|favor|favours|favors|favoured|favored|favouring|favoring)
    differential, differentials, ddx, (evaluate|evaluation|evaluated|assess|assessment|investigate|investigation|look|looking|check|checking|test|tested|testing|workup|work-up|work up|search) for
    (thought|felt|believed) to (be|have|represent), (unclear|uncertain|not sure|unsure|not clear|not certain|wonder|wondered|wondering) (if|whether), perhaps, maybe, impending
    (raises|raising|raised) (the|a|) (possibility|question|suspicion|concern), borderline for, provisional, (i|we) think (this|it) (is|may be)
    potential, either due to
    (suggestive|suspect) for, (consistent with|compatible with) (possible|probable)
    (considered|consider|considering|consideration of), (wonders|wonder|wondered|wondering) about, queried as, flagged as, (be|make) sure (it|this|there) is not
    outrule
    tro, to r/o, r / o, ro P, s/o, sus for, qry, supposed, putative, purported, alleged, tentative, unconfirmed, unproven, working diagnosis of, (empirical|empiric|empirically|presumptively) (treatment|therapy|cover|coverage|D|treated|) for
    (treated|managed|labelled|labeled|referred|sent in|billed|regarded|interpreted|read|called|dismissed) (outside|elsewhere|initially|at first|originally|empirically) (as|for), (initially|originally|first|at first) (treated|managed|labelled|labeled|diagnosed|reported|regarded|read|interpreted|called) (as|for)
    (treated|treating|treat|managed|managing|manage) (it|this|her|him|) as, (took|taken|mistook) (it|this|) for P, (took|mistook) (it|this) for, (assumed|presumed|supposed|feared) to (be|have), (to|would) cover (for|possible), cover P
    (concern|concerns|worry|alarm|doubt|query|queries) (re|over|around|regarding|of|raised for), (a|the|with a) (query|question|suspicion|thought) (of|was), (pointing|points|pointed) (to|towards) (a|) possible, (hints|hinting|hint) at, (looks|looked|sounds|sounded|seems|seemed) like
    (to|will|must|should|need to|needs to) (confirm or exclude|confirm or refute), (want|wants|need|needs|keen|important|like) to (exclude|rule out|outrule), exclusion of, (screen|scan|scanned|imaged|swabbed|cultured|biopsied|investigated|worked up|assessed|examined) (her|him|) (to look for|looking for), (investigated|worked up|assessed|examined|swabbed) for
    (may|might|could) (yet|still|possibly|conceivably|equally|just|simply) (be|represent|reflect), (?|query) (early|new|recurrent), (cannot|can not|could not) (discount|dismiss|be sure|say whether|tell whether), (candidates|possibilities|considerations) (include|are|were)
    eval, (radiology|radiologist|radiologists|report|pathology|pathologist|gp) (have|has|had|) (raised|suggested), working diagnosis (was|is), (referral|referring|initial|admitting|original) diagnosis of, (sent in|referred|brought in) (by gp|) as, (was|were|been) (initially|first|) (put down|attributed|ascribed) to P for, wait referral for, 2ww, (2ww|urgent suspected) referral for
    (concerns|concerned) for, (check|test|screen|assess|evaluate|investigate) (her|him) (once|again|) for
    c/f, keep P
doubt:
  status: hypothetical
  kinds: P
  until: [turn, reason, stop, fact, comma]
  phrases: |
    unlikely, less likely, (low|little) (suspicion|concern|probability) (for|of), doubt, mimicking, mimic, mimics, simulating, mistaken for, misdiagnosed as, masquerading as
    doubtful
    (wrongly|incorrectly|mistakenly|erroneously) (told|diagnosed|labelled|labeled|recorded|reported|thought), erroneous, entered in error, misreported as
    (unusual|atypical|odd|early|too early|too soon) for P, (not|hardly) (likely|typical|classic), (resembling|resembles|resemble|imitating|reminiscent of|akin to|similar to), (no|little) reason to (suspect|think|fear|believe), scare (of|about|over), false alarm (of|for|about), falsely
    nothing like
condition:
  status: hypothetical
  until: [halt, certain]
  phrases: |
    if, unless, in case, in the event, should (she|he|they|you|there|this|it|the|any|her|his|P), whether, were (she|he) to, provided that, depending on, in the case of future
    (at|on|upon) (the time of|) (further|future|next|subsequent) P, until P, until (disease|further) P
    in the (unlikely|) event of, in the case of, at the first (sign|signs|hint) of, (when|once|whenever) (she|he|you) (develops|develop|progresses|relapses|gets|get), assuming, supposing, as long as, so long as, providing (that|she|he), lest, were (it|this) to, contingent on, conditional on
warning:
  status: hypothetical
  kinds: P
  until: [halt, certain]
  phrases: |
    (call|ring|phone|return|contact us|come back|seek help|seek advice|seek medical attention|go to ed|rtc|notify us) (us|the office|the clinic|immediately|urgently|) (for|with|in case of)
    (watch|look) (out|) for, (monitor|monitored|monitoring|observe|observed|watched|screen|screened|screening|surveillance|vigilant|alert) (closely|carefully|regularly|) for
    (to|should|must|please|will) (promptly|immediately|) report, (signs|symptoms|signs and symptoms) (of P|) to (report|watch for|look for), red flag, red flags, safety net, safety netted, safety-netting, safety-netted
    (warned|warn|warning|cautioned|counselled|counseled|educated|education|informed|advised|told|taught|counselling|counseling) (her|him|them|the patient|patient|you|) (about|regarding|on|re|against)
    warned, (informed|advised|aware) of the (signs|symptoms), precautions (for|regarding), (information|leaflet|booklet|advice|literature|handout) (on|about|regarding)
    (call|ring|phone|contact|return|attend) (w/|w/ any|with any|for any), seek (care|advice|help|attention|medical care|urgent care|medical advice), (instructed|advised|told|knows|reminded|encouraged|asked) to (call|ring|phone|contact|return|report|seek|attend|come|go|watch|look)
    (dose reduce|reduce dose|dose reduction|use with caution|caution|contraindicated|avoid) in
    (refer|send) (her|him|) back (for|with), re-refer (for|with), reasons to (call|ring|re-refer|refer back|return|contact)
risk:
  status: hypothetical
  kinds: PTD
  until: [halt, certain]
  phrases: |
    risks, risk (of|for|that|include|includes|including), (chance|chances|probability|danger|threat|odds|incidence|rate|rates) of, at risk
    (possible|potential|common|expected|likely|rare|anticipated) (side effects|side-effects|side effect|complications|toxicities|toxicity|adverse effects|adverse events|effects)
    (side effects|side-effects|complications|toxicities|adverse effects) (of D|of T|of treatment|) (include|can include|may include|such as|discussed|explained|were discussed|were explained|reviewed|were reviewed)
    (discussed|explained|reviewed|outlined|described|went through|went over|covered|talked through|talked about|discuss|consented for) (the|its|their|) (side effects|side-effects|toxicities|toxicity|complications|adverse effects)
    (can|may|might|could|will|would) (also|sometimes|occasionally|rarely|often|) (cause|lead to|result in|develop|experience|get|include|produce|trigger|worsen|induce|bring on|notice)
    potential for, (possible|potential) need for, (can|may) be associated with, is known to cause, (expect|anticipate) (some|), (common|rare|rarely|less common|less commonly) :
    (main|usual|serious|known|typical) (side effects|side-effects|complications|toxicities) (of D|of T|of treatment|) (are|include)
    (late|long-term|acute|short-term|early) (effects|side effects|toxicities) (discussed|explained|include), (discussed|explained|consented|consented for|warned) :
    (chance|chances|possibility|risk|likelihood) that, (aim|aims|aimed|designed|intended) (at|to) (detect|detecting|pick up|picking up|catch), to (detect|pick up|delay), avoided, escaped, spared
    (possible|potential) (harms|problems|dangers)
    anticipatory, standby, stand-by, just in case, rescue pack
    (includes|include|including) (COMMA|) but (is|are|) not limited to P
talk:
  status: hypothetical
  kinds: P
  until: [halt, certain, fact, turn]
  phrases: |
    went (over|through), talked (about|through), discussed, explained, outlined, mentioned, touched on, reviewed, covered, consent, consented
expectation:
  status: hypothetical
  kinds: A
  until: [turn, stop, fact]
  phrases: expect, expecting, hope, hoping, hopefully, aim, aiming, chance of, no, not, no longer, without
prevention:
  status: hypothetical
  kinds: PTD
  until: [turn, subject, stop, fact, reason]
  phrases: |
    (prevent|prevents|preventing|avoid|avoiding|avert|forestall|spare), prevention of, (prophylaxis|prophylactic|prophylactically|protection|cover|vaccinated|vaccination|immunised|immunized) (against|for)
    to (protect|guard) against, (reduce|lower|minimise|minimize|decrease) (the|her|his|) (risk|chance), avoidance of, (predisposes|predispose|predisposition|prone|susceptible) to
    spare (her|him|you)
    D against
    (protect|protection|shield) from
worry:
  status: hypothetical
  kinds: PTD
  until: [turn, stop, fact, reason]
  phrases: |
    (worried|worries|worry|worrying|anxious|concerned|afraid|frightened|scared|fearful|nervous|terrified|apprehensive) (that|it|this|she|he|they|the)
    (fear|fears|feared|fearing|afraid of|frightened of|scared of|terrified of|fearful of), (asked|asks|asking|enquired|inquired|questions|question|read|heard|curious) (me|us|) (about|regarding|whether)
    (thinks|thought|believes|believed|convinced) (that|) (it|this|she|he) (is|was|has|had|might|may|could), (blamed|blames|put) (it|this|them) (on|down to)
    convinced of, (can|may|might|could) (herald|signal|mean|precede|mask), fear of
unease:
  status: hypothetical
  kinds: PTD
  reach: 8
  until: [turn, stop, fact, reason, subject, owned]
  phrases: (worried|worries|worry|anxious|concerned|concerns|nervous|apprehensive|P) about
option:
  status: hypothetical
  kinds: DTI
  until: [fact, halt, certain, intention, refusal, under_way]
  phrases: |
    option, options, alternative, alternatives, alternatively, choice, choices, (choose|choosing|decide|deciding) (between|on|about), either
    (discussed|discuss|discussing|discussion of|discussion about|discussion regarding|talked about|talked through|spoke about|went through|went over|explained|outlined|mentioned|explored|explore)
    consider, considering, considered, consideration, contemplating, contemplate, (think|thinking) (about|over), offered, offer, offering, (eligible|eligibility|suitable|suitability|candidate|candidacy|qualify|qualifies) for
    (role|benefit|benefits|merits|pros and cons|possibility|value|prospect|question|idea|feasibility) of, benefit from, (interested|interest) in, amenable to
    (may|might|could|would) (well|also|then|) (need|require), may, might, could, would, can (be|have|try|use|take|start|offer), possible, possibly, potential, potentially, perhaps, ?, (keep|keeping|reserve|reserving|save|saving) (D|T) (in reserve|for)
    (randomised|randomized|randomisation|randomization|randomises|randomizes) (between|to either), (trial|study) (comparing|compares|of D versus|of D vs), standard (of care|treatment) (is|would be), guidelines, evidence for
    (information|leaflet|leaflets|booklet|literature|handout|sheet) (on|about|regarding), (hoping|hopes|hope) (to|for), (usually|typically|normally|generally) (treated|given|managed|involves|requires)
    discussion (at|in|with), for discussion, regarding, opinion (on|re|regarding|about), re, consideration of, view on, advice on
    weighed up, weighed, touched on, debated
    (may|might|could|would) (well|also|then|) (have|be|receive|get|try), on (the table|offer|standby), kiv, (raised|broached|floated|mooted|described) (D|T), (hearing|heard|read|reading|learning) about, (looked|looking|look) (into|at) (D|T), (fundraise|fundraising|paying|pay|apply|applying|applied|application|funding|approval|authorisation|authorization) for, (mainstay|standard|backbone) (of treatment|) is, (room|scope|case|argument|rationale) for
    (prior|pre) (auth|authorization|authorisation) for, failing (that|this|which)
    r/b of, r/b/a of
    deferring
contrast:
  status: hypothetical
  reach: 5
  until: [comma, subject, stop, fact, reason]
  phrases: |
    instead of, rather than, in place of, in lieu of, as opposed to, in preference to, unlike, (preferred|preferable) (to|over), no (further|more|additional) (D|T) or
    (D|T) over (D|T)
intention:
  status: planned
  kinds: DTI
  until: [fact, stop, turn, under_way, background]
  phrases: |
    will, shall, 'll, going to, (plan|plans|planning|planned|intend|intends|intending|intention|aim|aiming|about|is|are|scheduled|agreed|agrees|keen|happy|ready|wishes|wants|like|elected|opted|decided|chosen|prefers|willing) to
    plan, plan (is|for), planning, planned, (scheduled|listed|booked|due|consented|waiting|referred|referral|refer|referring|opted|preparation|work-up|workup|prepare|cleared|set up|consent|signed up) (her|him|the patient|) for
    awaiting, await, awaits, pending, upcoming, forthcoming, proposed, propose, recommend, recommends, recommended, recommending, recommendation, advise, advised, suggest, suggested, schedule, book, arrange, arranging, organise, organize
    needs, need, should, must, to (start|begin|commence|undergo|have|receive|be given|be started|be done|be performed|follow|proceed), proceed (with|to), with a view to, in anticipation of, ahead of
    refer, please, next (step|steps), (requires|require) (a|an|further|urgent), (agreed|decision|decided) (on|for), to be followed by, let's, (want|like) you to, gonna
    chose, chosen, consent (was|has been|) (taken|obtained|signed|given) for, put (her|him) on the (waiting|) list for
    due (D|T|I)
    intend, intends, intended (D|T), adv, agreed :, (favoured|favored|favours|favors|have settled on|picked|selected|opts for), (anticipate|anticipated|anticipating|envisage|envisaged), (slated|earmarked|pencilled|penciled|posted|lined up|wait-listed|waitlisted|heading|headed) (in|) for, on the (waiting|) list for, to (get|go for|attend for|come for|be considered for|be offered), tci for, f/b (T|D) later
    (mdt|mdm|outcome|decision) : for
    (wants|would like) (a|an)
    worked up for
    (wants|want|wanting) (her|his|the) (T|D), to attend
beforehand:
  status: hypothetical
  kinds: DT
  reach: 4
  until: [comma, subject, stop, fact]
  phrases: before, prior to, pre, until, once
request:
  status: ordered
  kinds: DI
  until: [fact, stop, turn, under_way, background, subject, reason]
  phrases: |
    requested, ordered, arranged, organised, organized, prescribed, prescription for, script for, sent off, booked
    asked for
refusal:
  status: declined
  kinds: DTI
  until: [turn, subject, reason, fact, stop, under_way, preference]
  phrases: |
    declined, declines, decline, declining, refused, refuses, refuse, refusing, refusal of, (decided|opted|elected|chose|chosen) (against|not to|to forgo|to forego), turned down, opted out of, rejected
    not (want|wish|wanting|keen|willing|interested|consent|consenting|agree|accept|like to), (unwilling|reluctant) to, (prefers|preferred|prefer) not to, (prefers|preferred) to avoid, would rather not, (wishes|wants|keen) to avoid
    (said|says|say) no to, (will not|would not) (have|take|hear of|accept|consider|countenance|entertain), (no|little) (wish|desire|appetite|interest|enthusiasm) (for|to|in), not (prepared|ready|inclined|agreeable|amenable) (to|for), (opposed|averse) to, (dead set|set|firmly|adamantly) against, (passed|passing) on (D|T), walked away from, (withdrew|withheld|withholds) consent (for|to)
    (baulked|balked|baulks|balks) at, (drew|draws) the line at, nose up at
withholding:
  status: not_done
  kinds: DTI
  until: [turn, subject, reason, fact, stop, under_way, preference]
  phrases: |
    not (a|an|a good|a suitable|considered a|felt to be a) candidate for, not (fit|suitable|eligible|well) (enough|) for, (unfit|unsuitable|ineligible|too frail|too unwell|poor candidate) for, not amenable to
    no (role|need|indication|plan|plans|requirement|benefit|place) (for|to|from|of), not (need|require|requiring|recommend|recommended|offer|offered|advise|give|given|receive|received|undergo|undergone|start|started|proceed|qualify|meet criteria|pursue|for|warrant)
    (cancelled|canceled|cancel|abandoned|aborted|omit|omitted|omitting|forgo|forego|precludes|precluded|precluding|obviating|avoided), (advised|recommended|recommend|advise) against
    (contraindication|contraindications) to, without (the|) need for, never (received|started|took|taken|used|underwent|undergone), (unable|not able) to (have|undergo|receive|start), will not, would not, (missed|did not attend)
    (hold|holding|held) off (on|from|), (no|little) (call|case|point|scope|room|justification|reason|value) (for|in|to), not (enough|high enough|sufficient) to (justify|warrant), (spare|spared|sparing) (her|him|you|the patient), (too|) (unsuitable|unsafe) for, (decided|agreed) not to, never (got around to|got round to|needed|required|came to|went ahead with|filled|collected|began), (no|without) exposure to, (ruled|rules) (her|him) out (of|for), (denied|refused) (coverage|funding) for, (insurance|insurer) denied
    (rule|rules) out (D|T), (stayed|stay|steered|steer|kept|keep|shied) (away from|clear of), (deteriorated|died|progressed) before
    (stopped|stop|stopping|fell) short of, close to (needing|requiring|having)
    past the point of
    dna, dna'd, no show for, failed to attend
relative:
  status: family
  until: [patient, halt]
  phrases: |
    (mother|father|mum|mom|dad|sister|brother|son|daughter|aunt|uncle|grandmother|grandfather|grandma|grandpa|cousin|niece|nephew|parent|sibling|grandparent|twin|grandson|granddaughter)(s|)
    wife, husband, partner, spouse, friend, friends, neighbour, neighbor, colleague, coworker, roommate, boyfriend, girlfriend, relative, relatives, children, family (member|members)
    (family|fam) (history|hx), fh, fhx, runs in (the|her|his|my) family, mgm, pgm, mgf, pgf, (someone|somebody|others|other people) (at|in|with|who)
    lost (her|his|my) (mother|father|husband|wife|partner|sister|brother|son|daughter|friend) to
    (mother|father|sister|brother|son|daughter)-in-law, in-law, in-laws, grandchild, grandchildren, grandkids, grandkid, stepson, stepdaughter, stepmother, stepfather, mam, mammy, mummy, mommy, daddy, nan, nana, gran, granny, grandad, granddad, auntie, aunty, fiance, fiancee, fiancé, fiancée, ex-wife, ex-husband, toddler, kids, (her|his|their|my) (child|baby|boy|girl|dog|cat|boss|ex)
    buddy, mate, pal, workmate, co-worker, classmate, teammate, housemate, flatmate, lodger, acquaintance, neighbours, neighbors, attender, carer, caregiver, donor (has|had|is|was), household (contact|contacts|member|members), sick contacts, (fellow|another) (patient|resident)
    a (man|woman|lady|chap|guy|fellow|girl|boy|person) (from|at|in|she|he), (someone|somebody) (she|he|from)
    lost (a|an|two|both) (mother|father|husband|wife|partner|sister|brother|son|daughter|friend|child|parent|parents|aunt|uncle|sisters|brothers) to, (pat|mat|paternal|maternal) (gm|gf), (whole|entire) (household|family|house), (everyone|everybody) (at|in), little (boy|girl|one)
    ouma, oupa, nonna, nonno, oma, opa, abuela, abuelo, bubbe, yiayia, gogo, nani, dadi, kuia, koro, mama, papa, godmother, godson, goddaughter, stepsister, stepbrother
    the family (is|has|have|are), (no one|nobody|no-one) in (the|her|his) family
    sis, bro, hubby, dtr, mil, fil, sib, sibs
generality:
  status: hypothetical
  until: [patient, halt, turn]
  phrases: |
    (patients|people|women|men|those) (with|who|receiving|taking|on), (studies|trials|data) (show|suggest|have shown|support)
    (trial|study|trials|studies|guideline|guidelines) (for|in), research (shows|suggests)
    (people|patients|women|men) (get|develop|experience|have|will|may|can), (in|for) (people|patients|women|men), (is|are) (often|commonly|sometimes|usually|rarely|known to be) associated with, (improves|prolongs|reduces|increases|lowers) (survival|outcomes|the), works by, in general terms, statistically
    (most|many|some|few|all) (of these|such|patients|people|cancers|tumours|tumors), (in|for) (most|many|some|such) cases, as a rule, (exposure|exposed|contact) (to|with) P, (outbreak|epidemic|pandemic|lockdown) of
past:
  until: [turn, stop, now, subject]
  phrases: history of, hx of, h/o, hx, s/p, status post, previous, previously, prior, past, known, background of, in the past, remote, former, formerly, originally, initially, longstanding, long-standing, childhood, survivor of, pmh

# These only end the scope of others.
turn:
  phrases: but, however, although, though, yet (she|he), whereas, except, apart from, aside from, other than, besides, despite, nevertheless, save for, otherwise, albeit, (COMMA|) only, COMMA just
subject:
  phrases: |
    (COMMA|and|so|as|when|while|then|since) (she|he|they|i|we|you|the patient|patient|pt|there|it), and (is|was|has|had|remains|feels|continues), COMMA (is|was|has|remains|feels), COMMA so, and so
    and that
    COMMA and (the|her|his)
    and (takes|uses|needs|gets|receives|reports|describes|manages|tolerates|started|completed|finished|stopped|attends|looks|works|lives|sleeps|walks)
reason:
  phrases: |
    because, due to P, owing to, secondary to, in view of, in light of, on account of, given (her|his|the), as a result of, related to (her|his|the)
    (cause|source|etiology|aetiology|explanation|reason) (for|of), to (explain|account for), in the (setting|context) of, (from|of) (her|his|your), in (her|his) case
fact:
  phrases: |
    showed, shows, revealed, reveals, demonstrated, demonstrates, underwent, received, developed, complains, complained, complaining, c/o, reports, endorses, admits to, presents, presented
    as (planned|scheduled|recommended|arranged|advised|discussed|requested), (went on|had|continues|continued|was able|managed|proceeded) to (have|receive|undergo|start|take|), proceeded with
    was (started|commenced|given|treated|diagnosed|found), (has|have|had) (started|commenced|completed|undergone), positive for, notable for, significant for, (does|did) (have|report|admit|note)
    (found|noted|shown|known|proved|proven|seen|discovered|appears|seems|lucky|happy|pleased|glad) to have
    you'll (remember|recall|know|see|be aware), you will (remember|recall|know|see|be aware|note), you may (remember|recall|know), as you (may|will|) know, (attributed|ascribed|put down) to, (she|he) did (have|develop), (i|we) (did|performed|carried out)
    (i|we) gave
setting:
  phrases: for (her|his|their|your|my), in (a|this) (patient|man|woman|lady|gentleman) with, (from|of) (her|his) known, (on|against) a background of, (with|and) (a|) (history|hx) of, h/o, causing, (as|for) (a|the) cause of
confirmation:
  phrases: |
    confirmed, confirms, proven, proved, known, diagnosed
    (shown|proved|proven|found|turned out|turns out) to be, (is|was) (in fact|actually|really)
stop:
  phrases: "; , ~, --, =, ->"
halt:
  phrases: (but|however|;) (she|he|the patient) (has|had|is|was|did|does), so far, to date
certain:
  phrases: |
    (she|he|patient) (has|) (underwent|received|developed|completed|started|commenced|complains|reports|presented), (she|he) (has|had) already, (was|were) (started|commenced) on
    (COMMA|and|but|so) (she|he|the patient) (has|then|) (underwent|received|developed|completed|started|commenced|presented|undergone)
    (i|we) gave
aside:
  phrases: which, who, whose, where, after, following, since, during, while, whilst, when, until, prompting, requiring, leading to, resulting in, treated with, managed with
present:
  phrases: COMMA (mild|moderate|severe|some|slight|ongoing|persistent|occasional|still|now|stable|worsening|with|known|positive|continues|on|taking), and (mild|some|ongoing|still|stable), with (mild|moderate|severe|some|stable), still has
comma:
  phrases: COMMA
owned:
  phrases: (her|his|my|your) (P|new|ongoing|worsening)
under_way:
  phrases: continue, continues, continuing, remains on, remain on, stay on, (is|currently|already|now|still|while|whilst) (on|taking|receiving), tolerating, tolerated, completed, finished, (her|his) current, (stop|discontinue|hold)
background:
  phrases: |
    (after|following|since|despite) (her|his|the), (response|responded|progression|progressed|P) (to|on|after|from|following), (recent|previous|prior|earlier), s/p, status post
    (found|seen|noted|shown|identified|detected|confirmed) (at|on|by)
preference:
  phrases: in (favour|favor) of, (and|COMMA) (elected|prefers|preferred|had|accepted|agreed|instead|started|went on|proceeded), instead, opting for, choosing
patient:
  phrases: |
    (she|he) (herself|himself), the patient, (and|but|COMMA) (she|he|i) (is|has|reports|takes|feels|presents|complains), and (reports|complains|describes|says|c/o), (reports|says|states|feels|thinks|noticed|notes|noted|tells me|mentions|mentioned) (that|) (she|he|her|his)
    personal history, (her|his) own
    COMMA (i|we)
    ; (pt|patient|she|he), (COMMA|and|but) (pt|patient)
    (and|) since (then|) (she|he)
now:
  phrases: |
    now, presents, presenting, presented, currently, today, new, comes, admitted, who, c/o, complains
    COMMA on, and (is|remains) on, takes, taking
courtesy:
  phrases: |
    if you (would|could|will|can|might), would (be grateful|appreciate|value|welcome), you (would|could) (kindly|please|) (see|review|assess|advise)
    pre-op, pre-operative, pre-med, pre-medication, pre-chemo
    relative (blood|to|risk|volume|lymphocytosis|neutropenia|sparing|hypotension|contraindication), partner (drug|agent)
    (i am|i'm) afraid (that|she|he|the|it|this|there), as (we|i) (had|) feared, you may (be aware|have heard), spared by
    picked up
    P on @
    if anything, wonder if you (would|could|might), wondered if you (would|could|might), (fears|suspicions) were confirmed
