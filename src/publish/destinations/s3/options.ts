import { environment } from '#publish-disk'
import * as z from 'zod'
import { optionsSchema } from '../../../build/options.js'
import { failure } from '../../../problems/error.js'
import { parseOptions } from '../../../problems/schema-problems.js'

/** The keys that requests are signed with. */
export interface S3Credentials {
  /** The default is `AWS_ACCESS_KEY_ID`. */
  accessKeyId: string
  /** The default is `AWS_SECRET_ACCESS_KEY`. */
  secretAccessKey: string
  /** For temporary keys. The default is `AWS_SESSION_TOKEN`. */
  sessionToken?: string | undefined
}

/** Where in which bucket the files go. */
export interface S3Options {
  /** The bucket's name. */
  bucket: string
  /** The folder inside it. */
  prefix?: string | undefined
  /** For a store other than Amazon's. The default is `AWS_ENDPOINT_URL_S3`, then `AWS_ENDPOINT_URL`. */
  endpoint?: string | undefined
  /** The default is `AWS_REGION`, then `AWS_DEFAULT_REGION`, then `us-east-1`. */
  region?: string | undefined
  /** The default is the usual AWS environment variables. */
  credentials?: S3Credentials | undefined
}

// Each has its own message, since the usual one would show the value.
const secret = z
  .string('Expected text.')
  .trim()
  .regex(/^[!-~]+$/, 'Expected text with no spaces or line breaks.')

const schema = z.strictObject({
  bucket: z.string().regex(/^[\w][\w.-]*$/, "Give the bucket's name alone."),
  prefix: z
    .string()
    .default('')
    .transform((prefix) => prefix.split('/').filter((segment) => segment !== ''))
    .refine(
      (segments) => !segments.includes('.') && !segments.includes('..'),
      'A prefix cannot hold "." or "..".',
    ),
  endpoint: optionsSchema.shape.baseUrl.optional(),
  region: z.string().regex(/^[\w-]+$/, 'Give a region such as eu-west-1.'),
  credentials: z.object(
    { accessKeyId: secret, secretAccessKey: secret, sessionToken: secret.optional() },
    'Expected { accessKeyId, secretAccessKey }.',
  ),
})

export type S3Settings = z.output<typeof schema>

export function s3Settings(options: S3Options): S3Settings {
  return parseOptions(schema, {
    ...options,
    endpoint:
      options.endpoint ?? environment('AWS_ENDPOINT_URL_S3') ?? environment('AWS_ENDPOINT_URL'),
    region:
      options.region ??
      environment('AWS_REGION') ??
      environment('AWS_DEFAULT_REGION') ??
      'us-east-1',
    credentials: options.credentials ?? credentialsFromEnvironment(),
  })
}

function credentialsFromEnvironment(): S3Credentials {
  const [accessKeyId, secretAccessKey] = [
    environment('AWS_ACCESS_KEY_ID'),
    environment('AWS_SECRET_ACCESS_KEY'),
  ]
  if (accessKeyId && secretAccessKey)
    return { accessKeyId, secretAccessKey, sessionToken: environment('AWS_SESSION_TOKEN') }
  throw failure(
    'invalid-option',
    'S3 needs keys. Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or give credentials.',
    { path: ['credentials'] },
  )
}
