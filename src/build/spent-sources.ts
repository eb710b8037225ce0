import { failure } from '../problems/error.js'

// Sources are judged across builds and builders, so this state belongs to no one of them.
const opened = new WeakSet<object>()
const gaveEntries = new WeakSet<object>()
const heldIterators = new WeakMap<object, AsyncIterator<unknown>>()

type Source = Iterable<unknown> | AsyncIterable<unknown>

/** Generators, streams, cursors and the like, which a second loop would find empty or shorter. */
function isReadOnce(source: object): boolean {
  return ['next', 'pipe', 'getReader', 'read', 'close'].some((method) => method in source)
}

/** An emitter such as `readline` drops what arrives before it is iterated, so start listening. */
export function holdEarlyEntries(source: object): void {
  if (Symbol.asyncIterator in source && 'on' in source && !heldIterators.has(source)) {
    // Its error is met when it is read, and must not end the process before.
    ;(source as { on(event: string, listener: () => void): unknown }).on('error', () => undefined)
    heldIterators.set(source, (source as AsyncIterable<unknown>)[Symbol.asyncIterator]())
  }
}

/** The source's iterator, or an error if an earlier build has used it up. */
export function openOnce(source: Source): Iterator<unknown> | AsyncIterator<unknown> {
  if (opened.has(source)) throw spent()
  const iterator =
    heldIterators.get(source) ??
    (Symbol.asyncIterator in source ? source[Symbol.asyncIterator]() : source[Symbol.iterator]())
  heldIterators.delete(source)
  if (opened.has(iterator)) throw spent()
  opened.add(iterator)
  if (isReadOnce(source)) opened.add(source)
  return iterator
}

/** Catches a source that looked reusable, but wraps one that was not. */
export function checkYield(source: Source, count: number): void {
  if (count > 0) gaveEntries.add(source)
  else if (gaveEntries.has(source) && !('length' in source) && !('size' in source)) throw spent()
}

function spent(): Error {
  const message =
    'A source has been read already, and would give a shorter sitemap now. Pass addAll a function that makes a new one: addAll(() => rows()).'
  return failure('spent-source', message)
}
