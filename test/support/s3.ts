import { randomUUID } from 'node:crypto'
import { request as forward } from 'node:http'
import { buffer } from 'node:stream/consumers'
import { AwsClient } from 'aws4fetch'
import { expect } from 'vitest'
import { serve } from './processes.js'

/** The server of s3-server.py, which .ci/run starts. */
export const endpoint = process.env.TEST_S3_ENDPOINT
export const credentials = { accessKeyId: 'test:tester', secretAccessKey: 'testing' }

const client = new AwsClient({ ...credentials, service: 's3', region: 'us-east-1', retries: 0 })

export const s3Request = (path, init) => client.fetch(`${endpoint}/${path}`, init)

export async function newBucket() {
  const bucket = `test-${randomUUID()}`
  expect((await s3Request(bucket, { method: 'PUT' })).status).toBe(200)
  return bucket
}

/** The environment of a process that is to use the server at this address. */
export const variables = (address = endpoint) => ({
  AWS_ENDPOINT_URL: address,
  AWS_ENDPOINT_URL_S3: '',
  AWS_ACCESS_KEY_ID: credentials.accessKeyId,
  AWS_SECRET_ACCESS_KEY: credentials.secretAccessKey,
  AWS_SESSION_TOKEN: '',
  AWS_REGION: 'us-east-1',
})

/** Passes requests on to the server as they were signed, unless `intercept` gives a truthy value. */
export function gateway(intercept = () => false) {
  return serve(async (request, response) => {
    const body = await buffer(request)
    if (await intercept(request, response)) return
    const { method, headers } = request
    forward(endpoint + request.url, { method, headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    ).end(body)
  })
}
