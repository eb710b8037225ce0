import { validateSitemap } from 'sitemapsmith'
import { hreflang, image, mobile, news, pagemap, video } from 'sitemapsmith/extensions'
import { checkExtension } from 'sitemapsmith/testing'
import { describe, expect, test } from 'vitest'
import { hasShared, xsdFault } from '../support/shared.js'
import {
  ARTICLE,
  CLIP,
  codesOf,
  NOW,
  pages,
  rejection,
  richSite,
  site,
  valuesOf,
} from '../support/sitemaps.js'

const FULL_CLIP = {
  ...CLIP,
  playerLoc: '/player',
  allowEmbed: true,
  autoplay: 'ap=1',
  duration: 60,
  expirationDate: '2030-01-01',
  rating: 4.5,
  contentSegments: ['/s1.mp4', { loc: '/s2.mp4', duration: 30 }],
  viewCount: 0,
  publicationDate: '2026-01-01',
  tags: ['wood'],
  category: 'Crafts',
  familyFriendly: true,
  restriction: { relationship: 'deny', countries: ['GB', 'IE'] },
  galleryLoc: { loc: '/gallery', title: 'Benches' },
  prices: [{ value: 1.99, currency: 'EUR', resolution: 'HD' }, { type: 'rent' }],
  requiresSubscription: false,
  uploader: { name: 'Workshop', info: 'https://people.example.com/u' },
  tvshow: {
    showTitle: 'Oak',
    videoType: 'full',
    episodeTitle: 'Oil',
    seasonNumber: 1,
    episodeNumber: 2,
    premierDate: '2025-01-01',
  },
  platform: { relationship: 'allow', types: ['web', 'tv'] },
  live: false,
  ids: [{ type: 'url', value: 'https://example.com/id/1' }],
}
const FULL_ARTICLE = {
  ...ARTICLE,
  access: 'Subscription',
  genres: ['Blog', 'OpEd'],
  keywords: ['oak', 'oil'],
  stockTickers: ['NYSE:F'],
}
const OBJECT = {
  type: 'doc',
  id: 'a',
  attributes: [
    { name: 'n', value: 'v' },
    { name: 'stars', value: 4 },
  ],
}

const SAMPLES = [
  [
    'image',
    image(),
    [['/a.jpg', { loc: '/b.jpg', caption: 'c', title: 't', geoLocation: 'g', license: '/l' }]],
    [[''], [{}], '/a.jpg', pages(1001)],
  ],
  ['video', video(), [[CLIP], [FULL_CLIP]], [[{}]]],
  ['news', news(), [ARTICLE, FULL_ARTICLE], [{ ...ARTICLE, publication: undefined }]],
  ['mobile', mobile(), [true, false], ['pc,mobile']],
  ['baidu', mobile({ dialect: 'baidu' }), [true, 'mobile', 'pc,mobile', 'htmladapt'], ['pc']],
  [
    'hreflang',
    hreflang(),
    [{ en: '/page', 'zh-Hant-TW': '/tw', 'x-default': '/page' }],
    [{ en: 7 }, ['/a']],
  ],
  [
    'pagemap',
    pagemap(),
    [[OBJECT], { template: '/t.xml', objects: [OBJECT] }],
    [[{ type: 'doc', attributes: [] }]],
  ],
]

test.each(SAMPLES)('%s keeps the contract', async (_, extension, valid, invalid) => {
  await expect(checkExtension(extension, { valid, invalid })).resolves.toBeUndefined()
})

test.skipIf(!hasShared).each(SAMPLES)(
  '%s is valid under the official schemas',
  async (_, extension, valid) => {
    const xml = await site()
      .use(extension)
      .addAll(valid.map((value, index) => ({ loc: `/${index}`, [extension.key]: value })))
      .toXml()
    expect(await xsdFault(xml)).toBeUndefined()
  },
)

test('null, empty lists and blank optional text are absent at any depth', async () => {
  const sparse = {
    images: [null, { loc: '/i', caption: ' ' }],
    videos: [{ ...CLIP, tags: [], duration: null, playerLoc: '', uploader: null }],
    alternates: { en: '/', de: null },
    news: null,
  }
  expect(await richSite().add('/', sparse).toXml()).toBe(
    await richSite()
      .add('/', { images: ['/i'], videos: [CLIP], alternates: { en: '/' } })
      .toXml(),
  )
})

test('retired elements are written, with one warning for each extension', async () => {
  const builder = richSite().addAll(
    pages(3).map((loc) => ({
      loc,
      images: [{ loc: '/i', title: 't' }],
      videos: [FULL_CLIP],
      news: FULL_ARTICLE,
      mobile: true,
    })),
  )
  const { problems } = await builder.check()
  expect(problems.map(({ code, field }) => `${code} ${field}`)).toEqual(
    ['images[0].title', 'mobile', 'news.access', 'videos[0].allowEmbed'].map(
      (field) => `retired-element ${field}`,
    ),
  )
  expect(valuesOf(await builder.toXml(), 'image:title')).toHaveLength(3)
})

describe('video', () => {
  test('writes all 23 elements', async () => {
    const xml = await richSite()
      .add('/', { videos: [FULL_CLIP] })
      .toXml()
    const names =
      'video thumbnail_loc title description content_loc player_loc duration expiration_date rating content_segment_loc view_count publication_date tag category family_friendly restriction gallery_loc price requires_subscription uploader tvshow show_title video_type episode_title season_number episode_number premier_date platform live id'
    expect([...new Set(xml.match(/(?<=<video:)\w+/g))]).toEqual(names.split(' '))
  })

  test.each([
    [{ title: '🚀'.repeat(51) }, 'title', 'at most 100'],
    [{ title: '\v' }, 'title', 'required'],
    [{ description: 'x'.repeat(2049) }, 'description', 'at most 2048'],
    [{ duration: 0 }, 'duration', 'at least 1'],
    [{ duration: 1.5 }, 'duration', 'a whole number'],
    [{ rating: 5.1 }, 'rating', 'at most 5'],
    [{ tags: pages(33) }, 'tags', 'at most 32'],
    [{ live: 'yes' }, 'live', 'true or false'],
    [{ familyFrendly: true }, 'familyFrendly', 'Did you mean "familyFriendly"?'],
    [
      { restriction: { relationship: 'allow', countries: ['UK'] } },
      'restriction.countries[0]',
      'Did you mean "GB"?',
    ],
    [
      { restriction: { relationship: 'allow', countries: [] } },
      'restriction.countries',
      'required',
    ],
    [{ uploader: { name: 'x', info: 'https://other.example/' } }, 'uploader.info', 'domain'],
    [{ uploader: 'x'.repeat(256) }, 'uploader', 'at most 255'],
    [{ prices: [{ value: 1 }] }, 'prices[0]', 'currency'],
    [{ contentSegments: ['/s'] }, 'contentSegments', 'needs playerLoc'],
    [{ playerLoc: '/page/#t=3' }, 'playerLoc', "page's own address"],
  ])('refuses %.50j', async (fields, field, message) => {
    const { problems } = await richSite()
      .add('/page', { videos: [{ ...CLIP, ...fields }] })
      .check()
    expect(problems.filter(({ severity }) => severity === 'error')).toMatchObject([
      { field: `videos[0].${field}`, message: expect.stringContaining(message) },
    ])
  })

  test('warns of an expiry that has passed, and of removed characters with their field', async () => {
    const { problems } = await richSite()
      .add('/', { videos: [{ ...CLIP, expirationDate: '2020-01-01', tags: ['a\0b'] }] })
      .check()
    expect(problems).toMatchObject([
      { code: 'forbidden-character', field: 'videos[0].tags[0]' },
      { code: 'video-expired' },
    ])
  })
})

describe('news', () => {
  const { publication } = ARTICLE
  const dated = (publicationDate) => ({ news: { title: 'T', publicationDate } })

  test.each([
    ['2026-03-02T12:00:00Z', []],
    ['2026-03-02T11:59:59Z', ['news-too-old']],
    ['2026-03-02', []],
    ['2026-03-01', ['news-too-old']],
  ])('an article of %s gets %j', async (date, codes) => {
    expect(codesOf(await site().use(news({ publication })).add('/', dated(date)).check())).toEqual(
      codes,
    )
  })

  test('with maxAgeHours an old article keeps its URL, loses its block, and does not count toward 1,000', async () => {
    const xml = await site()
      .use(news({ publication, maxAgeHours: 48 }))
      .add('/new', dated(NOW))
      .addAll(pages(1000).map((loc) => ({ loc, ...dated('2026-01-01') })))
      .toXml()
    expect([valuesOf(xml, 'loc').length, valuesOf(xml, 'news:name')]).toEqual([
      1001,
      ['Example Times'],
    ])
  })

  test('the option does not hide a missing publication from the validator', async () => {
    const xml = (await richSite().add('/', { news: ARTICLE }).toXml()).replace(
      /<news:publication>.*<\/news:publication>/,
      '',
    )
    expect((await validateSitemap(xml, { extensions: [news({ publication })], now: NOW })).ok).toBe(
      false,
    )
  })

  test.each([
    ['pt-br', 'pt'],
    ['zh-CN', 'zh-cn'],
    ['zh-Hant', 'zh-tw'],
    ['jp', 'ja'],
  ])('the language %s suggests %s', async (language, meant) => {
    expect(
      (await rejection(() => news({ publication: { name: 'N', language } }))).message,
    ).toContain(`Did you mean "${meant}"?`)
  })
})

test.each([
  ['/film', '/film', true],
  ['/film/', '/film', true],
  ['/film?id=1', '/film/?id=1', true],
  ['/film', '/film/#player-at-the-top', true],
  ['/film', '/films', false],
  ['/film', '/film.mp4#t=10', false],
])('on the page %s, the video %s is the page itself: %s', async (loc, address, isPage) => {
  for (const key of ['contentLoc', 'playerLoc']) {
    const videos = [CLIP, { ...CLIP, [key]: address }]
    const { problems } = await richSite().add(loc, { videos }).check()
    expect(problems.map(({ code, field }) => `${code} ${field}`)).toEqual(
      isPage ? [`video-is-page videos[1].${key}`] : [],
    )
  }
})

test.each([
  ['https://shop.co.uk', 'https://other.co.uk/me', ['video-uploader-domain']],
  ['https://shop.com.au', 'https://other.com.au/me', ['video-uploader-domain']],
  ['https://www.shop.co.uk', 'https://people.shop.co.uk/me', []],
  ['https://www.bmw.de', 'https://people.bmw.de/me', []],
])("on %s, an uploader's page at %s", async (baseUrl, info, codes) => {
  const videos = [{ ...CLIP, uploader: { name: 'Workshop', info } }]
  expect(codesOf(await richSite({ baseUrl }).add('/', { videos }).check())).toEqual(codes)
})
