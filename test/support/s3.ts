import { randomUUID } from 'node:crypto'
import { AwsClient } from 'aws4fetch'
import { expect } from 'vitest'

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
