/** What exports call each field, best name first, as `simplify` spells them. */
const SYNONYMS = {
  loc: `loc url urls address pageurl page pages toppages landingpage link links permalink uri href
    location path pagepath fullurl urlpath slug adresse seite webadresse dirección pagina página`,
  lastmod:
    'lastmodiso lastmod lastmodified datemodified modified updatedat updated lastchanged lastchange changed lastedited letzteänderung',
  changefreq: 'changefreq changefrequency frequency freq updatefrequency',
  priority: 'priority prio priorität priorité prioridad',
  contentHash: 'contenthash',
  images: `images image img imageurl imageurls imageloc imagelink imagesrc featuredimage photo photos
    photourl picture pictures bild bilder`,
  status: 'statuscode status poststatus',
  indexability: 'indexability indexable isindexable isindexablepage indexierbarkeit',
  robots: 'robots metarobots xrobotstag',
  contentType: 'contenttype mimetype',
}

export type Meaning = keyof typeof SYNONYMS

const MEANINGS = new Map(
  Object.entries(SYNONYMS).flatMap(([meaning, names]) =>
    names.split(/\s+/).map((name, rank) => [name, { meaning: meaning as Meaning, rank }] as const),
  ),
)

/** Without case, separators, or a remark in brackets. */
export function simplify(name: string): string {
  return name
    .slice(0, 100)
    .normalize()
    .toLowerCase()
    .replace(/\(.*\)|[^\p{L}\d]/gu, '')
}

/** Names that vary too much to list. They rank below the listed ones, and a bare "Date" is last. */
const PATTERNS: [RegExp, Meaning][] = [
  [/^(?!.*by$).*(?:modifi|update|geändert)/, 'lastmod'],
  [/^dat(?:e|um)$/, 'lastmod'],
  [/(?:http|status|response)code$|^httpstatus$/, 'status'],
]

export function meaningOf(name: string): { meaning: Meaning; rank: number } | undefined {
  const simple = simplify(name)
  const numbered = MEANINGS.get(simple.replace(/\d+/, ''))
  const known =
    MEANINGS.get(simple) ?? (numbered && isRepeatable(numbered.meaning) ? numbered : undefined)
  const index = known ? -1 : PATTERNS.findIndex(([pattern]) => pattern.test(simple))
  const [, meaning] = PATTERNS[index] ?? []
  return meaning ? { meaning, rank: MEANINGS.size + index } : known
}

/** Whether several columns, such as "Image 1" and "Image 2", can have this meaning. */
export function isRepeatable(meaning: Meaning): boolean {
  return meaning === 'images' || meaning === 'robots' || meaning === 'status'
}

/** A name that was matched loosely, such as "Update count", counts only if it holds dates. */
export function needsDates({ meaning, rank }: { meaning: Meaning; rank: number }): boolean {
  return meaning === 'lastmod' && rank >= MEANINGS.size
}
