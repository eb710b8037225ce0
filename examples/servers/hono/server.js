import { serve } from '@hono/node-server'
import { Hono } from 'hono'
import { sitemap } from 'sitemapsmith'

const handler = sitemap({ baseUrl: 'https://example.com', gzip: true })
  .addAll(['/', '/about'])
  .handler({ onError: console.error })

const app = new Hono().get('/:file{sitemap[^/]*}', (context) => handler(context.req.raw))

serve({ fetch: app.fetch, hostname: '127.0.0.1', port: Number(process.env.PORT ?? 3000) })
