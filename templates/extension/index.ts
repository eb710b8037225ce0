import { defineExtension } from 'sitemapsmith'
import { z } from 'zod'

export default defineExtension({
  key: 'starter',
  prefix: 'starter',
  // Any URI under a domain of yours. It names the vocabulary, and is never fetched.
  namespace: 'https://example.com/ns/starter',

  schema: ({ text, url, date }) =>
    z.strictObject({
      label: text.describe('What it is called.'),
      link: url.optional().describe('Where to read more.'),
      since: date.optional().describe('When it began.'),
    }),

  serialize: ({ label, link, since }) => ({
    starter: { '@since': since, label, link },
  }),

  parse(url) {
    const element = url.one('starter')
    if (!element) return undefined
    return {
      label: element.one('label')?.text,
      link: element.one('link')?.text,
      since: element.attr('since'),
    }
  },
})
