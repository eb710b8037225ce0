import express from 'express'
import { newsroom } from './newsroom.js'

const handler = newsroom.handler({ ttl: 300, onError: console.error })

express()
  .get(/^\/sitemap[^/]*$/, async ({ path, method, headers }, response) => {
    // The handler reads only the path, so any host serves.
    const reply = await handler(new Request(`http://localhost${path}`, { method, headers }))
    response.writeHead(reply.status, Object.fromEntries(reply.headers))
    response.end(Buffer.from(await reply.arrayBuffer()))
  })
  .listen(Number(process.env.PORT ?? 3000), '127.0.0.1')
