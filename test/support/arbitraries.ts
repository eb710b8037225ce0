import fc from 'fast-check'

const AWKWARD = [
  ...`&<>"'%#?/\\ []{}|^\`;=+@:.`,
  '&amp;',
  '&x;',
  ']]>',
  '%20',
  '%2e',
  '..',
  'é',
  '茶',
  '🚀',
  '\u00a0',
  'a',
  'Z',
  '0',
]

export const urlText = fc.string({
  unit: fc.oneof(fc.constantFrom(...AWKWARD), fc.constantFrom(...'abc/')),
  maxLength: 12,
})

export const anyText = fc
  .string({
    unit: fc.oneof(
      fc.constantFrom(...AWKWARD, '\n', '\r', '\t', '\v', '\0', '\ud800', '\uffff'),
      fc.string({ unit: 'binary', minLength: 1, maxLength: 1 }),
    ),
    maxLength: 10,
  })
  .map((text) => `${text}x`)

const path = urlText.map((text) => `/f/${text.replaceAll('#', '')}`)
const date = fc.oneof(
  fc.date({ min: new Date(0), max: new Date('2099-01-01'), noInvalidDate: true }),
  fc.constantFrom('2026-03-04', '2026-03-04 05:06+01', '2026-03-04T05:06:07.123Z'),
)
const some = (item) => fc.array(item, { minLength: 1, maxLength: 2 })
const record = (required, optional) =>
  fc.record(
    { ...required, ...optional },
    { requiredKeys: Object.keys(required), noNullPrototype: true },
  )
const relationship = fc.constantFrom('allow', 'deny')

const video = record(
  {
    thumbnailLoc: path,
    title: anyText,
    description: anyText,
    playerLoc: fc.constant('/player?v=1&t=2'),
  },
  {
    contentLoc: fc.constant('https://cdn.example.net/v.mp4'),
    allowEmbed: fc.boolean(),
    autoplay: anyText,
    duration: fc.integer({ min: 1, max: 28_800 }),
    expirationDate: date,
    rating: fc.double({ min: 0, max: 5, noNaN: true }),
    contentSegments: some(record({ loc: path }, { duration: fc.nat(100) })),
    viewCount: fc.maxSafeNat(),
    publicationDate: date,
    tags: some(anyText),
    category: anyText,
    familyFriendly: fc.boolean(),
    restriction: record({ relationship, countries: some(fc.constantFrom('GB', 'IE')) }),
    galleryLoc: record({ loc: path }, { title: anyText }),
    prices: some(
      record(
        { value: fc.nat(999), currency: fc.constant('EUR') },
        { type: fc.constant('rent'), resolution: fc.constant('hd') },
      ),
    ),
    requiresSubscription: fc.boolean(),
    uploader: fc.oneof(anyText, record({ name: anyText, info: path })),
    tvshow: record(
      { showTitle: anyText, videoType: fc.constant('clip') },
      {
        episodeTitle: anyText,
        seasonNumber: fc.constant(2),
        episodeNumber: fc.constant(3),
        premierDate: date,
      },
    ),
    platform: record({ relationship, types: some(fc.constantFrom('web', 'tv')) }),
    live: fc.boolean(),
    ids: some(record({ type: fc.constant('freebase'), value: anyText })),
  },
)

/** Entries that the builder accepts, with every element of every built-in extension. */
export const anyEntry = record(
  { loc: path },
  {
    lastmod: date,
    changefreq: fc.constantFrom('daily', 'never'),
    priority: fc.double({ min: 0, max: 1, noNaN: true }),
    images: some(
      fc.oneof(
        path,
        record(
          { loc: path },
          { caption: anyText, title: anyText, geoLocation: anyText, license: path },
        ),
      ),
    ),
    videos: some(video),
    news: record(
      {
        title: anyText,
        publicationDate: date,
        publication: record({ name: anyText, language: fc.constantFrom('en', 'zh-tw', 'fil') }),
      },
      {
        access: fc.constant('Registration'),
        genres: some(fc.constantFrom('Blog', 'OpEd')),
        keywords: some(fc.constantFrom('oak', 'R&D')),
        stockTickers: some(fc.constant('NYSE:F')),
      },
    ),
    mobile: fc.boolean(),
    alternates: record({ en: path }, { 'de-CH': path, 'x-default': path }),
    pagemap: some(
      record(
        { type: anyText, attributes: some(record({ name: anyText, value: anyText })) },
        { id: anyText },
      ),
    ),
  },
)
