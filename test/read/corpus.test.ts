import { join } from 'node:path'
import { readSitemap, validateSitemap } from 'sitemapsmith'
import { mobile } from 'sitemapsmith/extensions'
import { describe, expect, test } from 'vitest'
import { folderWith, textOf } from '../support/files.js'
import { cli } from '../support/processes.js'
import { hasShared, SHARED, xsdFault } from '../support/shared.js'
import { builtIns, codesOf, collect } from '../support/sitemaps.js'

/** The cause that each unsound file must be told of, by its number. */
const CAUSES = {
  11: 'unencoded-url',
  17: 'empty',
  22: 'wrong-namespace',
  23: 'bad-encoding',
  29: 'element-order',
  37: 'missing-field',
  38: 'invalid-value',
  45: 'unknown-namespace',
  49: 'wrong-namespace',
  50: 'wrong-namespace',
  53: 'invalid-date',
  55: 'invalid-date',
  58: 'element-order',
  59: 'relative-url',
  61: 'relative-url',
  62: 'missing-field',
  63: 'leading-whitespace',
  64: 'ill-formed-xml',
  65: 'ill-formed-xml',
  67: 'ill-formed-xml',
  68: 'ill-formed-xml',
}
const WITH_BAD_VALUES = [37, 38, 55]

function table() {
  const [header, ...rows] = textOf(SHARED, 'corpus/sitemaps.tsv')
    .trim()
    .split('\n')
    .map((line) => line.split('\t'))
  return rows
    .map((cells) => Object.fromEntries(header.map((name, index) => [name, cells[index]])))
    .map((row) => ({
      ...row,
      number: parseInt(row.file),
      path: join(SHARED, 'corpus/sitemaps', row.file),
    }))
}

const extensionsFor = ({ file }) =>
  builtIns().map((one) =>
    one.key === 'mobile' && file.includes('baidu') ? mobile({ dialect: 'baidu' }) : one,
  )
const read = (path, row) =>
  collect(readSitemap(path, { extensions: extensionsFor(row), follow: false }))

function countsOf(entries) {
  const sum = (count) => entries.reduce((total, entry) => total + count(entry), 0)
  return {
    entries: entries.length,
    images: sum(({ images = [] }) => images.length),
    videos: sum(({ videos = [] }) => videos.length),
    news: sum(({ news }) => Number(Boolean(news))),
    alternates: sum(({ alternates = {} }) => Object.keys(alternates).length),
    mobile: sum((entry) => Number(Boolean(entry.mobile))),
  }
}

describe.skipIf(!hasShared)('the corpus', () => {
  const rows = hasShared ? table() : []
  const wellFormed = rows.filter((row) => row.well_formed !== 'no')

  test('is all here', () => {
    expect(rows).toHaveLength(49)
  })

  test.each(wellFormed)('$file reads with its counts', async (row) => {
    const entries = await read(row.path, row)
    const counts = countsOf(entries)
    expect(counts).toEqual(
      Object.fromEntries(Object.keys(counts).map((name) => [name, Number(row[name])])),
    )
    expect(new Set(entries.flatMap(({ loc }) => loc ?? [])).size).toBe(Number(row.distinct_locs))
  })

  test.each(rows)('$file gets the right verdict', async (row) => {
    const report = await validateSitemap(row.path, {
      extensions: extensionsFor(row),
      follow: false,
    })
    if (row.well_formed === 'no' || row.xsd_valid === 'no' || CAUSES[row.number])
      expect(codesOf(report)).toContain(CAUSES[row.number])
    else expect(report.errors).toBe(0)
  })

  test.each(
    wellFormed.filter(({ kind, number }) => kind !== 'index' && !WITH_BAD_VALUES.includes(number)),
  )('$file comes through build with every element', async (row) => {
    const out = folderWith()
    const { status } = await cli([
      'build',
      row.path,
      '--cross-origin',
      '--no-dedupe',
      '--base-url',
      'https://example.com',
      '--out',
      out,
    ])
    expect(status).toBe(0)
    const shape = async (path) => {
      const names = ({ name, children = [] }) =>
        children.every((child) => child.trim?.() === '') && /caption|title/.test(name)
          ? []
          : [name, ...children.filter((child) => child.name).flatMap(names)]
      return (await collect(readSitemap(path))).map(
        ({ lastmod, changefreq, priority, foreign = [] }) => [
          lastmod?.replace(/(\+\d\d)(\d\d)/, '$1:$2'),
          changefreq,
          priority,
          foreign.flatMap(names).sort(),
        ],
      )
    }
    expect(await shape(join(out, 'sitemap.xml'))).toEqual(await shape(row.path))
    if (row.number !== 45) expect(await xsdFault(textOf(out, 'sitemap.xml'))).toBeUndefined()
  })
})
