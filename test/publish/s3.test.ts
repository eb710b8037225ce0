import { buffer } from 'node:stream/consumers'
import { inspect } from 'node:util'
import { s3 } from 'sitemapsmith/s3'
import { describe, expect, test } from 'vitest'
import { cli, serve } from '../support/processes.js'
import { credentials, endpoint, newBucket, s3Request } from '../support/s3.js'
import { BASE, pages, rejection, site } from '../support/sitemaps.js'

const secrets = {
  accessKeyId: 'KEYID',
  secretAccessKey: 'hunter2secret',
  sessionToken: 'hunter2token',
}

describe.skipIf(!endpoint)('against a real server', () => {
  /** Passes requests on as they were signed, but for those that `refuses` picks. */
  async function gateway(refuses = () => false) {
    const { request: forward } = await import('node:http')
    return serve(async (request, response) => {
      const body = await buffer(request)
      if (refuses(request)) return response.writeHead(503).end()
      forward(
        endpoint + request.url,
        { method: request.method, headers: request.headers },
        (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
      ).end(body)
    })
  }

  test('--out s3:// uses the AWS variables, and sets the right headers', async () => {
    const bucket = await newBucket()
    const env = {
      AWS_ENDPOINT_URL: endpoint,
      AWS_ACCESS_KEY_ID: credentials.accessKeyId,
      AWS_SECRET_ACCESS_KEY: credentials.secretAccessKey,
      AWS_ENDPOINT_URL_S3: '',
      AWS_SESSION_TOKEN: '',
      AWS_REGION: 'us-east-1',
    }
    expect(
      (
        await cli(`build - --out s3://${bucket}/maps --gzip --stylesheet --robots`, {
          env,
          input: `${BASE}/`,
        })
      ).status,
    ).toBe(0)
    const headersOf = async (name) => {
      const { headers } = await s3Request(`${bucket}/maps/${name}`, { method: 'HEAD' })
      return [headers.get('content-type').split(';')[0], headers.get('content-encoding')]
    }
    expect(
      await Promise.all(
        ['sitemap.xml', 'sitemap-1.xml.gz', 'sitemap.css', 'robots.txt'].map(headersOf),
      ),
    ).toEqual(
      ['application/xml', 'application/gzip', 'text/css', 'text/plain'].map((type) => [type, null]),
    )
  })

  test('uploads only what changed, index last, through paged listings and passing faults', async () => {
    let count = 0
    const { origin, requests } = await gateway(() => ++count % 7 === 0)
    const destination = s3({ bucket: await newBucket(), endpoint: origin, credentials })
    await site({ maxUrls: 1 }).addAll(pages(10)).write(destination)
    requests.length = 0
    await site({ maxUrls: 1 }).addAll(pages(9).with(4, '/new')).write(destination)
    const changes = requests
      .filter(({ method }) => method !== 'GET')
      .map(({ method, url }) => `${method} ${url.split('/').at(-1)}`)
    expect([...new Set(changes)]).toEqual([
      'PUT sitemap-5.xml',
      'PUT sitemap.xml',
      'DELETE sitemap-10.xml',
    ])
    expect(requests.filter(({ url }) => url.includes('continuation-token')).length).toBeGreaterThan(
      1,
    )
  })

  test('a wrong secret and a missing bucket are named', async () => {
    const write = async (options) =>
      (
        await rejection(
          site()
            .add('/')
            .write(s3({ endpoint, credentials, ...options })),
        )
      ).message
    expect(
      await write({
        bucket: await newBucket(),
        credentials: { ...credentials, secretAccessKey: 'wrong' },
      }),
    ).toContain('SignatureDoesNotMatch')
    expect(await write({ bucket: 'no-such-bucket' })).toContain('NoSuchBucket')
  })
})

test('nothing is requested before the whole build is valid', async () => {
  const { origin, requests } = await serve((_, response) => response.end())
  await rejection(
    site({ maxUrls: 1 })
      .addAll([...pages(3), ''])
      .write(s3({ bucket: 'b', endpoint: origin, credentials })),
  )
  expect(requests).toEqual([])
})

test('retries are bounded, and no secret reaches an error, even from a server that echoes it', async () => {
  const { origin, requests } = await serve(({ headers }, response) =>
    response
      .writeHead(500)
      .end(
        `<Error><Code>InternalError</Code><Message>${JSON.stringify(headers)}</Message></Error>`,
      ),
  )
  const error = await rejection(
    site()
      .add('/')
      .write(s3({ bucket: 'b', endpoint: origin, credentials: secrets })),
  )
  expect([error.message, requests.length]).toEqual([
    expect.stringContaining('HTTP 500 InternalError'),
    4,
  ])
  expect(inspect(error, { depth: 9 })).not.toContain('hunter2')
  expect(
    inspect(
      await rejection(() =>
        s3({ bucket: 'b', credentials: { ...secrets, sessionToken: 'hunter2\nx' } }),
      ),
    ),
  ).not.toContain('hunter2')
})

test('missing keys are bad usage', async () => {
  const { origin } = await serve((_, response) => response.end())
  const { status, stderr } = await cli('build - --out s3://bucket', {
    input: `${BASE}/`,
    env: { AWS_ACCESS_KEY_ID: '', AWS_ENDPOINT_URL: origin },
  })
  expect([status, stderr]).toEqual([2, expect.stringContaining('AWS_ACCESS_KEY_ID')])
})
