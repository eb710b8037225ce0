import fc from 'fast-check'
import { expect, test } from 'vitest'
import { node } from '../support/processes.js'
import { codesOf, rejection, SEED, site, valuesOf } from '../support/sitemaps.js'

async function written(lastmod, options) {
  const builder = site({ severity: { 'future-date': 'off' }, ...options }).add('/', { lastmod })
  return [...valuesOf(await builder.toXml(), 'lastmod'), ...codesOf(await builder.check())]
}

const berlin = { timeZone: 'Europe/Berlin' }

test.each([
  ['2026-03-04 05:06+01', {}, ['2026-03-04T05:06:00+01:00']],
  ['2026-03-04T05:06:07.123456-0530', {}, ['2026-03-04T05:06:07.123456-05:30']],
  [' 2024-02-29 ', {}, ['2024-02-29']],
  ['2026-03-04T05:06:07.9Z', { datePrecision: 'second' }, ['2026-03-04T05:06:07Z']],
  ['2026-03-04', { datePrecision: 'second', ...berlin }, ['2026-03-04']],
  ['2026-03-04T05:06:07Z', berlin, ['2026-03-04T05:06:07Z']],
  [new Date('2026-03-04T23:30:00Z'), { datePrecision: 'day', ...berlin }, ['2026-03-05']],
  [
    new Date('2026-01-01T00:00:00Z'),
    { timeZone: 'America/St_Johns' },
    ['2025-12-31T20:30:00-03:30'],
  ],
  ['2026-03-04T05:06:07', {}, ['2026-03-04', 'date-without-zone']],
  ['2026-03-29 02:30', berlin, ['2026-03-29T03:30:00+02:00', 'date-clock-change']],
  ['2026-10-25 02:30:00', berlin, ['2026-10-25T02:30:00+02:00', 'date-clock-change']],
  ['2026-10-25 03:00:00.5', berlin, ['2026-10-25T03:00:00.5+01:00']],
  [
    '2026-11-01 01:30',
    { timeZone: 'America/New_York' },
    ['2026-11-01T01:30:00-04:00', 'date-clock-change'],
  ],
  ['0001-01-01T00:00:00+00:00', {}, ['0001-01-01T00:00:00+00:00', 'date-before-1970']],
  ['', {}, []],
])('%j under %j', async (given, options, expected) => {
  expect(await written(given, options)).toEqual(expected)
})

test.each([
  '2026',
  '2026-03',
  '2026-3-4',
  '2025-02-29',
  '1900-02-29',
  '0000-01-01',
  '2026-13-01',
  '2026-03-04Z',
  '2026-03-04T24:00:00Z',
  '2026-03-04T05:06:60Z',
  '2026-03-04T05:06:07+14:01',
  '2026-03-04t05:06:07z',
  '04/03/2026',
  'now',
  0,
  true,
  {},
  new Date(1e15),
])('%j is refused', async (lastmod) => {
  expect((await site().add('/', { lastmod }).check()).problems).toMatchObject([
    { code: 'invalid-date', field: 'lastmod' },
  ])
})

test('an unknown zone is named', async () => {
  expect((await rejection(() => site({ timeZone: 'Mars/Olympus' }))).message).toContain(
    '"Mars/Olympus" is not an IANA',
  )
})

test('a Date is written as toISOString has it, in every year', async () => {
  const dates = fc.sample(
    fc.date({ min: new Date('0001-01-02'), max: new Date('9999-12-30'), noInvalidDate: true }),
    { ...SEED, numRuns: 20_000 },
  )
  const xml = await site()
    .addAll(dates.map((lastmod, index) => ({ loc: `/${index}`, lastmod })))
    .toXml()
  expect(valuesOf(xml, 'lastmod')).toEqual(
    dates.map((date) => `${date.toISOString().slice(0, 19)}Z`),
  )
})

test.each(['UTC', 'Europe/Berlin', 'America/New_York', 'Australia/Lord_Howe'])(
  'dates agree with Intl around clock changes, on a host in %s',
  async (TZ) => {
    const zones = [
      'Europe/Berlin',
      'America/New_York',
      'Asia/Tokyo',
      'Australia/Lord_Howe',
      'America/Santiago',
      'Asia/Kathmandu',
    ]
    const changes = [
      '2026-03-08T07:00Z',
      '2026-03-29T01:00Z',
      '2026-04-04T15:00Z',
      '2026-04-05T03:00Z',
      '2026-10-03T15:30Z',
      '2026-10-25T01:00Z',
      '2026-11-01T06:00Z',
    ].map(Date.parse)
    const near = fc
      .tuple(fc.constantFrom(...changes), fc.integer({ min: -43_200, max: 43_200 }))
      .map(([change, seconds]) => change + seconds * 1000)
    const times = [
      ...changes.flatMap((change) => [change - 1000, change]),
      ...fc.sample(near, { ...SEED, numRuns: 400 }),
    ]
    const program = `import { sitemap } from 'sitemapsmith'
    const write = async (timeZone, dates) => (await sitemap({ baseUrl: 'https://example.com', timeZone }).addAll(dates.map((lastmod, i) => ({ loc: '/' + i, lastmod }))).toXml()).match(/(?<=<lastmod>)[^<]+/g)
    const results = []
    for (const zone of ${JSON.stringify(zones)}) {
      const instants = await write(zone, ${JSON.stringify(times)}.map((time) => new Date(time)))
      results.push([instants, await write(zone, instants.map((date) => date.slice(0, 19)))])
    }
    console.log(JSON.stringify(results))`
    const results = JSON.parse(
      (await node(['--input-type=module'], { env: { TZ }, input: program })).stdout,
    )

    for (const [index, timeZone] of zones.entries()) {
      const format = new Intl.DateTimeFormat('sv', {
        timeZone,
        dateStyle: 'short',
        timeStyle: 'medium',
      })
      const clock = (date) => date.slice(0, 19).replace('T', ' ')
      const [instants, fromClocks] = results[index]
      expect(instants.map(Date.parse)).toEqual(times)
      expect(instants.map(clock)).toEqual(times.map((time) => format.format(time)))
      expect(fromClocks.map((date) => format.format(Date.parse(date)))).toEqual(instants.map(clock))
      expect(fromClocks.filter((date, at) => Date.parse(date) > times[at])).toEqual([])
    }
  },
)
