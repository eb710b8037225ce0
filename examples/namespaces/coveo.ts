import { defineExtension } from 'sitemapsmith'
import { z } from 'zod'

// Coveo's site search indexes the children of <coveo:metadata> as a page's fields. Their names are
// the site's own, and they have no prefix.

const fieldName = z
  .string()
  .regex(/^[A-Za-z_][\w.-]*$/, 'Use letters, digits, _, - and . for a name.')

export default defineExtension({
  key: 'coveo',
  prefix: 'coveo',
  namespace: 'https://www.coveo.com/en/company/about-us',
  codes: [],

  schema: ({ text }) => z.record(fieldName, text),

  serialize: (fields) => ({
    metadata: Object.fromEntries(Object.entries(fields).map(([key, value]) => [`:${key}`, value])),
  }),

  parse(url) {
    const metadata = url.one('metadata')
    if (!metadata) return undefined
    const fields = new Map<string, unknown>()
    // A name that comes twice becomes a list, which the schema then refuses.
    for (const { name, text } of metadata.all(':*'))
      fields.set(name, fields.has(name) ? [fields.get(name), text] : text)
    return Object.fromEntries(fields)
  },
})
