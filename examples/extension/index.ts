import { defineExtension, parseOptions } from 'sitemapsmith'
import { z } from 'zod'

const currency = z.string().regex(/^[A-Z]{3}$/, 'Give three capitals, such as EUR.')
const optionsSchema = z.strictObject({ currency: currency.default('EUR') })

export default function offer(options: z.input<typeof optionsSchema> = {}) {
  const usual = parseOptions(optionsSchema, options)

  return defineExtension({
    key: 'offer',
    prefix: 'shop',
    namespace: 'https://example.com/ns/shop',
    maxPerFile: 10_000,
    codes: ['sku-repeated', 'offer-ended'],

    schema: ({ text, url, date }) =>
      z.strictObject({
        sku: text.describe('Its stock number, unique in the shop.'),
        price: z.number().positive().multipleOf(0.01).describe('What it costs.'),
        currency: currency.default(usual.currency).describe('Of the price.'),
        terms: url.optional().describe('Where the terms of sale are.'),
        until: date.optional().describe('When the offer ends.'),
      }),

    serialize: ({ sku, price, currency, terms, until }) => ({
      offer: { '@sku': sku, price: { '@currency': currency, '#': price.toFixed(2) }, terms, until },
    }),

    parse(url) {
      const element = url.one('offer')
      if (!element) return undefined
      const price = element.one('price')
      return {
        sku: element.attr('sku'),
        price: price && (/^[\d.]+$/.test(price.text) ? Number(price.text) : price.text),
        currency: price?.attr('currency'),
        terms: element.one('terms')?.text,
        until: element.one('until')?.text,
      }
    },

    start({ now, mode, warn, error, compactMap }) {
      const skus = compactMap()
      let ended = 0
      return {
        field(value) {
          if (skus.get(value.sku)) {
            error({
              code: 'sku-repeated',
              path: ['offer', 'sku'],
              message: `"${value.sku}" is on another page too. Keep one.`,
            })
          }
          skus.set(value.sku, 1)
          if (!value.until || Date.parse(value.until) > now.getTime()) return value
          ended++
          return mode === 'build' ? undefined : value
        },
        end() {
          if (ended > 0)
            warn({
              code: 'offer-ended',
              message: `Offers that have ended: ${ended}. Renew or remove them.`,
            })
        },
      }
    },
  })
}
