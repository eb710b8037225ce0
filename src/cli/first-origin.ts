import { readRecords } from '../build/read-source.js'
import {
  defineSource,
  detachedContext,
  type SourceContext,
  type SourceRecord,
} from '../build/source.js'
import { failure } from '../problems/error.js'
import { parseUrl } from '../protocol/url-encoding.js'
import { peek } from '../util/peek.js'
import { formatCount } from '../util/wording.js'

/** What is read while looking is held in memory. */
const MAX_RECORDS = 100_000

/**
 * Finds the origin of the first absolute URL. A pipe can be read only once, so this also returns
 * sources that give what was read while looking, and then the rest.
 */
export async function firstOrigin(
  sources: readonly unknown[],
  known: Pick<SourceContext, 'fields' | 'signal'>,
): Promise<{ origin: string | undefined; sources: unknown[] }> {
  const search = new Search()
  const resumed = []
  for (const source of sources)
    resumed.push(search.isOver ? source : await look(source, search, known))
  if (search.origin === undefined && search.hasPaths) {
    const among = search.isOver ? `the first ${formatCount(MAX_RECORDS)} URLs` : 'the URLs'
    throw failure(
      'no-base-url',
      `None of ${among} is absolute, so the site is unknown. Give --base-url https://example.com, or a --config that has it.`,
    )
  }
  return { origin: search.origin, sources: resumed }
}

class Search {
  origin: string | undefined
  hasPaths = false
  #records = 0

  get isOver(): boolean {
    return this.origin !== undefined || this.#records >= MAX_RECORDS
  }

  see(records: readonly SourceRecord[] = []): boolean {
    for (const { entry } of records) {
      const loc =
        typeof entry === 'string' ? entry : (entry as { loc?: unknown } | null | undefined)?.loc
      this.#records++
      if (typeof loc !== 'string') continue
      if (!/^\s*https?:\/\//i.test(loc)) this.hasPaths = true
      else this.origin ??= parseUrl(loc)?.origin
    }
    return this.isOver
  }
}

async function look(
  source: unknown,
  search: Search,
  known: Pick<SourceContext, 'fields' | 'signal'>,
): Promise<unknown> {
  // What the source says before there is a build is kept for it.
  let build: SourceContext | undefined
  const waiting: ((context: SourceContext) => void)[] = []
  const relay =
    <Key extends 'report' | 'exclude' | 'note' | 'input'>(key: Key) =>
    (...values: Parameters<SourceContext[Key]>): void => {
      const call = (context: SourceContext): void =>
        void Reflect.apply(context[key], context, values)
      if (build) call(build)
      else waiting.push(call)
    }
  const context = {
    ...detachedContext(),
    ...known,
    report: relay('report'),
    exclude: relay('exclude'),
    note: relay('note'),
    input: relay('input'),
  }

  const { all } = await peek(readRecords(source, context), (batches) => search.see(batches.at(-1)))
  return defineSource((real) => {
    build = real
    for (const call of waiting) call(real)
    return all
  })
}
