import { fileURLToPath, identify, openFile } from '#disk'
import { isIterable } from '../build/read-source.js'
import { openOnce } from '../build/spent-sources.js'
import { openText, type TextStream } from '../io/text-stream.js'
import { failure } from '../problems/error.js'
import { parseUrl } from '../protocol/url-encoding.js'
import { excerpt, quote } from '../util/wording.js'
import type { ReadSettings } from './options.js'
import { fetchFile, isSameSite } from './remote.js'

/** A file that is ready to be read, and where it is. */
export interface Opened {
  text: TextStream
  /** If it is on disk. */
  path?: string
  /** If it was fetched: the address after redirects. */
  url?: string
  /** Equal for two ways to the same file. */
  identity?: string
}

export async function openInput(
  given: unknown,
  settings: ReadSettings,
  encoding?: string,
  name = 'input',
): Promise<Opened> {
  const input =
    given instanceof URL ? (given.protocol === 'file:' ? fileURLToPath(given) : given.href) : given
  if (typeof input !== 'string' || /^\s*</.test(input))
    return { text: await openText(bytesOf(input), name, encoding) }
  if (!/^[a-z][a-z\d+.-]+:\/\//i.test(input)) return openPath(input, encoding)
  const start = parseUrl(input)
  return openAddress(
    input,
    (url) => settings.follow === 'any' || (start !== undefined && isSameSite(start, url)),
    settings,
  )
}

export async function openPath(path: string, encoding?: string): Promise<Opened> {
  return {
    text: await openText(openFile(path), path, encoding),
    path,
    identity: await identify(path),
  }
}

export async function openAddress(
  address: string,
  mayVisit: (url: URL) => boolean,
  settings: ReadSettings,
): Promise<Opened> {
  const { url, bytes } = await fetchFile(address, mayVisit, settings)
  return { text: await openText(bytes, excerpt(address)), url, identity: url }
}

export async function* bytesOf(input: unknown): AsyncGenerator<Uint8Array> {
  const isWhole =
    typeof input === 'string' || input instanceof ArrayBuffer || ArrayBuffer.isView(input)
  if (!isWhole && !isIterable(input)) {
    throw failure(
      'invalid-option',
      `An input is a path, an address, bytes or a stream; got ${quote(input)}.`,
    )
  }
  const chunks = isWhole
    ? [input]
    : { [Symbol.asyncIterator]: () => openOnce(input) as AsyncIterator<unknown> }
  for await (const chunk of chunks) {
    if (typeof chunk === 'string') yield new TextEncoder().encode(chunk)
    else if (ArrayBuffer.isView(chunk))
      yield new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.byteLength)
    else yield new Uint8Array(chunk as ArrayBuffer)
  }
}
