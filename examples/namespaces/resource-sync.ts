import { defineExtension, type ElementView, parseOptions } from 'sitemapsmith'
import { z } from 'zod'

// ResourceSync (https://www.openarchives.org/rs/1.1/resourcesync) tells harvesters what a
// repository holds. Its elements have only attributes, and go under <urlset> as well as in <url>.

const optionsSchema = z.strictObject({
  capability: z.enum(['resourcelist', 'changelist']).default('resourcelist'),
  /** When the snapshot was started. */
  at: z.iso.datetime({ offset: true }).optional(),
  /** The address of the capability list. */
  up: z.url().optional(),
})

export default function resourceSync(options: z.input<typeof optionsSchema> = {}) {
  const { capability, at, up } = parseOptions(optionsSchema, options)

  return defineExtension({
    key: 'resource',
    prefix: 'rs',
    namespace: 'http://www.openarchives.org/rs/terms/',
    codes: [],

    head: () => ({
      ln: up && { '@rel': 'up', '@href': up },
      md: { '@capability': capability, '@at': at },
    }),

    schema: ({ text, url, date }) =>
      z.strictObject({
        change: z.enum(['created', 'updated', 'deleted']).optional(),
        datetime: date.optional(),
        hash: text.optional().describe('Such as md5:1584abdf8ebdc9802ac0c6a7402c03b6.'),
        length: z.int().min(0).optional().describe('In bytes.'),
        type: text.optional().describe('Its media type.'),
        links: z.array(z.strictObject({ rel: text, href: url, type: text.optional() })).optional(),
      }),

    serialize: ({ links, ...metadata }) => ({
      md: Object.values(metadata).some((value) => value !== undefined)
        ? asAttributes(metadata)
        : undefined,
      ln: links?.map(asAttributes),
    }),

    parse(url) {
      const md = url.one('md')
      const length = md?.attr('length')
      const links = url.all('ln').map((link) => attributesOf(link, ['rel', 'href', 'type']))
      return {
        ...(md && attributesOf(md, ['change', 'datetime', 'hash', 'type'])),
        length: length && /^\d+$/.test(length) ? Number(length) : length,
        links: links.length > 0 ? links : undefined,
      }
    },
  })
}

function asAttributes(fields: Record<string, string | number | undefined>) {
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [`@${name}`, value]))
}

function attributesOf(element: ElementView, names: string[]) {
  return Object.fromEntries(names.map((name) => [name, element.attr(name)]))
}
