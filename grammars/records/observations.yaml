# Observations that say more than a value: the LOINC or SNOMED codes of each, and a pattern for its label.
# The first pattern that matches wins.
roles:
  clinical stage: {codes: [21908-9, "399537006"]}
  pathological stage: {codes: [21902-2, "399588009"]}
  clinical category: {codes: [21905-5, 21906-3, 21907-1, "399504009", "399534004", "399387003"]}
  pathological category: {codes: [21899-0, 21900-6, 21901-4, "384625004", "371494008", "371497001"]}
  category:
    codes: [21911-3, 21912-1, 21913-9, "78873005", "277206009", "277208005"]
    label: '^(?:primary tumou?r|regional lymph nodes|distant metastas[ei]s)\.|^(?:[cp]?[tnm]|tnm)(?: category| stag\w+|$)'
  stage:
    codes: [21914-7, "399390009", "385361009", "385356007", "385349001", 75620-5, 42100-8]
    label: 'stage group|^(?:(?:ajcc|figo|cancer|tumou?r|clinical|pathologic\w*|overall) )+stag(?:e|ing)\b'
  gleason: {codes: [35266-6, 94734-1, "372278000", "385377005"], label: '^gleason (?:total )?(?:score|grade)(?! group)'}
  grade: {codes: [33732-9, 21858-6, 44648-4, 59542-1, "371469007"], label: '^(?:histologic\w*|tumou?r|nottingham|overall) grade'}
  histology: {codes: [31206-6, 59847-4, 33731-1, 44638-5, "371441004"], label: '^histolog(?:y$|y and behavio|ic\w* type)'}
  size: {codes: [21889-1, 33728-7, 44635-1, "263605001", "371479009"], label: '^(?:size.* tumou?r|tumou?r size)'}
  nodes involved: {codes: [21893-3, 92832-5, "443527007"], label: 'nodes (?:positive|involved|with metastas)|positive (?:lymph )?nodes'}
  nodes examined: {codes: [21894-1, 92833-3, 85347-3, "444025001"], label: 'nodes examined'}
  node count: {codes: [85343-2, 85344-0, 85352-3]}
  margins: {codes: [44669-0, 33735-2, "395536008"], label: '^(?:surgical )?margins?(?: involvement| status|$)'}
  metastasis site: {codes: [44667-4, "385421009"], label: '^sites? of distant metastas'}
  disease status: {codes: [97509-4, 88040-1, 21976-6], label: 'cancer disease (?:status|progression)|response to cancer treatment'}
  ECOG: {codes: [89247-1, 89262-0, "423740007"], label: '^(?:ecog|who performance|eastern cooperative)'}
  Karnofsky: {codes: [89243-0, "273546003"], label: '^karnofsky'}
  variant: {codes: [69548-6]}
  genes studied: {codes: [53041-0]}
  comorbidities: {codes: [comorbidities-elixhauser]}
  smoking: {codes: [72166-2, 11367-0, "229819007", "365981007"], label: 'smoking status'}
  cause of death: {codes: [69453-9, 79378-6], label: '^cause of death'}
  blood pressure: {codes: [85354-9, 55284-4, 35094-2, "75367002", "163020007"]}

# Markers that describe a tumour: their codes, and a pattern for the label. Serum levels stay laboratory results.
markers:
  hormone receptor: {codes: [10480-2], label: 'o?estrogen ?\+ ?progesterone receptor'}
  ER: {codes: [16112-5, 85337-4, 40556-3, 14130-9], label: 'o?estrogen receptor|^er(?: status|$)'}
  PR: {codes: [16113-3, 85339-0, 40557-1, 10861-3], label: 'progesterone receptor|^pg?r status'}
  HER2: {codes: [48676-1, 85319-2, 85318-4, 18474-7, 31150-6, 72383-3], label: '\b(?:her-?2|erbb2)\b'}
  MSI: {codes: [62862-8, 81695-9, 43368-0], label: 'microsatellite instability'}
  Ki-67: {codes: [29593-1], label: '\bki-?67\b'}
  PD-L1: {label: '\bpd-?l1\b'}
  KRAS: {codes: [21702-6], label: '\bk-?ras\b'}
  NRAS: {label: '\bn-?ras\b'}
  BRAF: {codes: [58483-9], label: '\bbraf\b'}
  EGFR: {codes: [21665-5], label: '\begfr (?:gene|mutation)|epidermal growth factor receptor(?! 2)'}
  ALK: {label: '\balk (?:gene|rearrangement|fusion)'}
  BRCA1: {label: '\bbrca-?1\b(?!.*brca-?2)'}
  BRCA2: {label: '^(?!.*brca-?1).*\bbrca-?2\b'}

# HGNC numbers, for variants that give a gene's long name or none.
genes:
  {"1100": BRCA1, "1101": BRCA2, "8975": PIK3CA, "3467": ESR1, "11998": TP53, "3236": EGFR, "6407": KRAS, "1097": BRAF,
   "3430": ERBB2, "427": ALK, "7989": NRAS, "9588": PTEN, "26144": PALB2, "795": ATM, "16627": CHEK2, "7127": MLH1,
   "7325": MSH2, "10261": ROS1, "6342": KIT, "5382": IDH1, "391": AKT1, "1748": CDH1, "11389": STK11}

components:
  systolic: [8480-6, "271649006", "72313002"]
  diastolic: [8462-4, "271650006", "1091811000000102"]
  gene: [48018-6]

# How a value is told, by the first pattern that matches it.
values:
  margins: {'uninvolved|not involved|negative|clear|free|\br0\b': clear, 'involved|positive|\br[12]\b': involved}
  disease status:
    'partial (?:remission|response)': partial response
    'complete response': complete response
    'remission': in remission
    'not detected|no evidence': no evidence of disease
    'improv|respond': improving
    'stable|unchanged|no change': stable
    'worse|progress|deteriorat': progressing
  smoking:
    'unknown': ""
    'never|non-?smoker': never smoked
    'former|ex-? ?smoker|stopped|quit': ex-smoker
    'smok': current smoker
