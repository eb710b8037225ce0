/** What exports call each field, best name first, as `simplify` spells them. */
const SYNONYMS = {
  loc: `loc url urls address pageurl page pages toppages landingpage link links permalink uri href
    location path pagepath fullurl urlpath slug adresse seite webadresse dirección pagina página`,
  lastmod: `lastmodiso lastmod lastmodified lastmodifieddate lastmodification datemodified modified
    modifiedat modifieddate modifiedon modificationdate postmodified lastupdated lastupdate updated
    updatedat updatedon dateupdated lastchanged lastchange changed lastedited geändert zuletztgeändert
    letzteänderung date datum`,
  changefreq: 'changefreq changefrequency frequency freq updatefrequency',
  priority: 'priority prio priorität priorité prioridad',
  contentHash: 'contenthash',
  images: `images image img imageurl imageurls imageloc imagelink imagesrc featuredimage photo photos
    photourl picture pictures bild bilder`,
  status: 'statuscode httpstatuscode httpstatus responsecode httpcode status',
  indexability: 'indexability indexable isindexable isindexablepage indexierbarkeit',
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

export function meaningOf(name: string): { meaning: Meaning; rank: number } | undefined {
  const simple = simplify(name)
  const numbered = MEANINGS.get(simple.replace(/\d+/, ''))
  return MEANINGS.get(simple) ?? (numbered?.meaning === 'images' ? numbered : undefined)
}
