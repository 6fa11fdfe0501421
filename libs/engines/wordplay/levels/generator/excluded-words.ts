const setOf = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

/** Sexual terms and slurs that the two filters let through. Neither these nor their inflections are in any level. */
export const OFFENSIVE = setOf(`
  arse bawd bawdy bimbo bonk catamite climax coital condom cretin dago effed eros erotic erotica fanny floozy frig
  fuhrer gestapo gigolo git glans gonad grope gyp harem harlot hooker hun hymen incest jap jerry jew labia labial
  labium lech lecher lesbo lewd lez lingam lust lusty mong nance nancy nates negress nelly nonce nudist nudity ofay
  ogle outsex panty pedo perv pervert phallic phallus pouf pube pubis rectal sadism sadist scrota seduce semen sexism
  sexist sext shag skank slag smutty sod spaz strumpet tart testes testis toerag topless tranny trollop tush vagi
  vulvae wench wino yenta yoni
`);

/** Accepted when a player finds them, inflections too, but never asked for. */
export const UNPLEASANT = setOf(`
  bum coke colon corpse cyst dung felon fetus filth goon gore gory groin hag hump leer maim maul morgue mucus obese
  obscene opium oppress pus racism slain slay slew slob slum slur thug tumor ulcer uteri uterus wart
`);

/** In the tiers that grids draw on, yet no everyday words. They are bonus words only. */
export const UNFAMILIAR = setOf(`
  abet ado ail albeit alga alms anon aye bade bandy bani baud belie biasing bide bitmap bloc bode brazier briny cad
  calk calking cant cede chi circa clod coffer colic coo cox cur curio dally daub deign delimit deride destine devolve
  dirge doer dole dote dour duff dustbin eave eke emir eon ergo exude fainter feint fen feted fez fiver fogy forte fro
  furl gaily gall gee geld genii gent gibe gild gilt gnash gnu gonna gout hanged hark hart hes hew hose hove ifs ilk
  impel inane ingrain ins insofar inter iota irate ire jamb jibe jute ken lade lain laud leach leaved lee levee lieu
  lilt livest loam loll lop lope louse lye lyre mange mar mas mes mete mew mien mike mire mod moot morn mys nappy nay
  nigh nit noes non ohm ohs onus optima opus ova ovum pall pap papal pare pate payed peal pedant peon pert petrol pis
  plies poky posy pram prow psych pyre qua rabid ravel raze rend revue rids rife rile roe roman rote rout rue ruff
  ruse sac sari seer shod sic sidle sierra sine sinew singe sire skein slier sop spay taker tat teak teared teem
  termini thee thereof thou thy ting tong tonne tote trod twee typeset ugh unset unto ups usurp vie vise waif wan whet
  whilst wist wive wiz wot writ yen yowl zeta
`);
