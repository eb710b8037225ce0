import { failure } from '../../../problems/error.js'
import { isElement, type ParsedElement, textOf } from '../../../xml/parsed-element.js'
import { XmlParser } from '../../../xml/parser.js'
import type { Destination } from '../destination.js'
import { S3Client } from './client.js'
import { type S3Options, s3Settings } from './options.js'

/**
 * A bucket, as a destination for `write`. Nothing is uploaded until the whole build is valid. A
 * bucket has no lock, so do not run two builds of one set into it at once.
 */
export function s3(options: S3Options): Destination {
  const settings = s3Settings(options)
  const client = new S3Client(settings)
  const folder = settings.prefix.map((segment) => `${segment}/`).join('')

  return {
    async list(prefix) {
      const names: string[] = []
      const query: Record<string, string> = {
        'list-type': '2',
        delimiter: '/',
        prefix: folder + prefix,
      }
      for (;;) {
        const { keys, token } = parseListing(await client.send({ method: 'GET', key: '', query }))
        names.push(...keys.map((key) => key.slice(folder.length)))
        if (token === undefined) return names
        if (token === '' || token === query['continuation-token'])
          throw failure(
            'write-failed',
            "The store's listing is cut short and does not go on. It must support ListObjectsV2.",
          )
        query['continuation-token'] = token
      }
    },
    read: (name) => client.send({ method: 'GET', key: folder + name }),
    async write(name, body, contentType) {
      await client.send({ method: 'PUT', key: folder + name, body, contentType })
    },
    async remove(name) {
      await client.send({ method: 'DELETE', key: folder + name })
    },
  }
}

function parseListing(xml: Uint8Array | undefined): { keys: string[]; token: string | undefined } {
  const parser = new XmlParser("The bucket's listing")
  parser.write(new TextDecoder().decode(xml))
  parser.write(null)
  if (parser.root?.name !== 'ListBucketResult')
    throw failure('write-failed', 'The endpoint did not answer as S3 does. Check its address.')
  const parts = parser.take()
  const texts = (elements: ParsedElement[], wanted: string): string[] =>
    elements.filter(({ name }) => name === wanted).map(textOf)
  const objects = parts.filter(({ name }) => name === 'Contents')
  return {
    keys: objects.flatMap(({ children }) => texts(children.filter(isElement), 'Key')),
    token:
      texts(parts, 'IsTruncated')[0] === 'true'
        ? (texts(parts, 'NextContinuationToken')[0] ?? '')
        : undefined,
  }
}
