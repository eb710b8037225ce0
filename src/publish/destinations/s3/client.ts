import { AwsClient } from 'aws4fetch'
import { request } from '../../../io/http.js'
import { failure, messageOf } from '../../../problems/error.js'
import type { S3Settings } from './options.js'

const RETRIES = { attempts: 4, timeout: 120, longestWait: 30 }

const FIXES: Record<string, string> = {
  AccessDenied: 'The keys need s3:ListBucket, GetObject, PutObject and DeleteObject.',
  InvalidAccessKeyId: 'Check the access key.',
  SignatureDoesNotMatch: 'Check the secret key and the region.',
  NoSuchBucket: "Check the bucket's name and the endpoint.",
  PermanentRedirect: 'The bucket is in another region. Set that one.',
  AuthorizationHeaderMalformed: 'Check the region.',
}

export interface S3Request {
  method: 'GET' | 'PUT' | 'DELETE'
  /** Empty for the bucket itself. */
  key: string
  query?: Record<string, string>
  body?: Uint8Array
  contentType?: string
}

/** Signs and retries requests to one bucket. Its errors never hold a key. */
export class S3Client {
  readonly #signer: AwsClient
  readonly #settings: S3Settings
  readonly #root: string

  constructor(settings: S3Settings) {
    const { bucket, endpoint, region, credentials } = settings
    const amazon = `s3.${region}.amazonaws.com${region.startsWith('cn-') ? '.cn' : ''}`
    this.#signer = new AwsClient({ ...credentials, region, service: 's3' })
    this.#settings = settings
    // A name with dots does not match Amazon's certificate as a subdomain.
    if (endpoint === undefined && /^[a-z\d-]+$/.test(bucket))
      this.#root = `https://${bucket}.${amazon}/`
    else this.#root = `${endpoint?.replace(/\/+$/, '') ?? `https://${amazon}`}/${bucket}/`
  }

  /** The reply's body, or `undefined` if the object does not exist. */
  async send({
    method,
    key,
    query = {},
    body,
    contentType,
  }: S3Request): Promise<Uint8Array | undefined> {
    const search = Object.entries(query)
      .map(([name, value]) => `${name}=${encodeURIComponent(value)}`)
      .join('&')
    const url =
      this.#root + key.split('/').map(encodeURIComponent).join('/') + (search && `?${search}`)
    const headers: Record<string, string> =
      contentType === undefined ? {} : { 'content-type': contentType }
    const refuse = (reason: string): Error =>
      failure(
        'write-failed',
        this.#scrub(`S3 ${method} of s3://${this.#settings.bucket}/${key} failed: ${reason}`),
      )

    const reply = await request(url, {
      ...RETRIES,
      method,
      headers: async () => (await this.#signer.sign(url, { method, headers, body })).headers,
      body,
    }).catch((error: unknown) => {
      throw refuse(`${messageOf(error)}. Check the endpoint and the network.`)
    })
    if (reply.status < 300) return reply.body

    // Only the code is shown: the rest of an error document repeats parts of the request.
    const code = /<Code>(\w{1,64})<\/Code>/.exec(new TextDecoder().decode(reply.body))?.[1] ?? ''
    if (reply.status === 404 && key !== '' && method !== 'PUT' && code !== 'NoSuchBucket')
      return undefined
    throw refuse(`${`HTTP ${reply.status} ${code}`.trim()}. ${FIXES[code] ?? ''}`.trim())
  }

  #scrub(text: string): string {
    const { secretAccessKey, sessionToken = secretAccessKey } = this.#settings.credentials
    return text.replaceAll(secretAccessKey, '***').replaceAll(sessionToken, '***')
  }
}
