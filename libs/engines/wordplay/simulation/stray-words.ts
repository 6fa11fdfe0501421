const NAMES = `
  abe abel ada adam aden alan alec alex ali amy andre andy ann anna anne ares aries asia bart ben bert beth bob brian
  carl cher clare dan dane dean del dora doris earl eden edna ella elsa emil emma eric erin eros ethan eton eva evan
  fred greg ian ida india iran irma isa isla ivan jan ken kate kim lana lara lars len lena leo leon les liam lima
  lin linda lisa lois lou mae mali marie mario mars matt meg mel mia milo mona nate neal ned neil nero nile noah nora
  oman omar oslo otis owen paris pete peru reno rio rita rob rome ron rosa ross roy russ ruth ryan sal sam sara sean
  seth sid spain stan ted tess thai theo thor tim tina tom toni tony troy uri utah vera`;

const INFORMAL = `
  aah abs ads aero aha alt anon app apps arent atm bio bot bots bro bros cafe cam carb cel cert cred decaf def
  demo dev devs dino dont duh eco emo eps esp est etc faq fave fest fridge gran hes hmm info intel intro
  isnt lab lat lats lite lol ltd mag mags meds meh meta mic mod mods nah naan neo nom nope oat ohm ops org pic pics pre
  prep pres rad rec ref reg regs repo res resto sec shes sim sims sis soc spec stat sus tel temp tri uber
  uni var vid wanna yah yay yea yep yum`;

const BRITISH = `
  cosy dreamt grey kerb learnt leant litre metre mitre mould mum nan odour ochre pram sabre smelt spelt spilt
  storey tonne tyre tyres`;

/** Names, informal words and British spellings: what people try in good faith, and word lists tend to leave out. */
export const STRAY_WORDS: readonly string[] = [NAMES, INFORMAL, BRITISH].join(' ').trim().toUpperCase().split(/\s+/);
