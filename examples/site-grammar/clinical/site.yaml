# A site's rules are tried before the built-in ones.
clauses:
  # House style: operations are undergone.
  - when: [intervention, surgery, occurred]
    say: "{{ patient }} <undergo> {{ event }}"
    given: {name: mastectomy}
    example: On 10 April 2018 she underwent a mastectomy.
  # A kind of event that Chronicle has never heard of.
  - when: [device, occurred]
    say: "{{ patient }} <be lend> {{ event }}"
    given: {name: wheelchair}
    example: On 10 April 2018 she was lent a wheelchair.

phrases:
  - when: [device]
    name: "{{ name }}"
    full: "{{ brackets(lead('model', model)) }}"
    article: true
    given: {name: wheelchair, model: W3}
    example: a wheelchair (model W3)

salience:
  - {when: [device], score: 6}

groups:
  - {when: [device], title: Equipment, noun: device}
