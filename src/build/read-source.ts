import { failure } from '../problems/error.js'
import { copyData } from '../protocol/entry-data.js'
import { quote } from '../util/wording.js'
import { copyEntry, plainEntry } from './plain-entry.js'
import {
  readWithDeferred,
  recordReaderOf,
  type SourceContext,
  type SourceRecord,
} from './source.js'
import { checkYield, openOnce } from './spent-sources.js'

/** Takes one entry, and returns whether reading should pause. */
export type Take = (entry: unknown, record?: SourceRecord) => boolean

export function isIterable(value: unknown): value is Iterable<unknown> | AsyncIterable<unknown> {
  if (typeof value !== 'object' || value === null) return false
  return Symbol.iterator in value || Symbol.asyncIterator in value
}

export function notASource(value: unknown, code: 'invalid-option' | 'source-failed'): Error {
  const hint = typeof value === 'string' ? ' For one URL, use add.' : ''
  return failure(
    code,
    `A source is an iterable, or a function that returns one; got ${quote(value)}.${hint}`,
  )
}

/**
 * Passes each of a source's entries to `take` at once, so a source may reuse its object. It
 * yields only when asked to pause: a synchronous source costs no await for each entry.
 */
export async function* readSource(
  given: unknown,
  context: SourceContext,
  take: Take,
): AsyncGenerator<void> {
  const source: unknown = await (typeof given === 'function' ? (given as () => unknown)() : given)
  if (!isIterable(source)) throw notASource(source, 'source-failed')

  const read = recordReaderOf(source)
  if (read) {
    for await (const records of read(context)) {
      for (const record of records) if (take(record.entry, record)) yield
    }
    return
  }

  const iterator = openOnce(source)
  let count = 0
  if (Symbol.asyncIterator in source) {
    for await (const entry of {
      [Symbol.asyncIterator]: () => iterator as AsyncIterator<unknown>,
    }) {
      count++
      if (take(entry) || context.signal?.aborted) yield
    }
  } else {
    for (const entry of { [Symbol.iterator]: () => iterator as Iterator<unknown> }) {
      count++
      if (take(entry)) yield
    }
  }
  checkYield(source, count)
}

const BATCH_SIZE = 1024

/**
 * Reads anything that `addAll` takes as records, for a source that wraps another. In a build, a
 * model or a `URL` comes as a plain object.
 */
export async function* readRecords(
  source: unknown,
  context: SourceContext,
): AsyncGenerator<readonly SourceRecord[]> {
  const { fields } = context
  const copy = (entry: unknown): unknown => (fields ? copyEntry(entry, fields) : copyData(entry))
  const read = recordReaderOf(source)
  if (read) {
    for await (const records of readWithDeferred(read, context))
      yield fields ? records.map((record) => withPlainEntry(record, fields)) : records
    return
  }
  let batch: SourceRecord[] = []
  const pauses = readSource(
    source,
    context,
    (entry, record) => batch.push(record ?? { entry: copy(entry) }) === BATCH_SIZE,
  )
  try {
    while (!(await pauses.next()).done) {
      yield batch
      batch = []
    }
  } finally {
    await pauses.return(undefined)
  }
  yield batch
}

function withPlainEntry(record: SourceRecord, fields: readonly string[]): SourceRecord {
  const entry = typeof record.entry === 'object' ? plainEntry(record.entry, fields) : undefined
  return entry && entry !== record.entry ? { ...record, entry } : record
}
