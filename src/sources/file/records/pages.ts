// From the rows of a table or a JSON export to pages. A page may have several rows.
import type { SourceContext, SourceRecord } from '../../../build/source.js'
import type { TextStream } from '../../../io/text-stream.js'
import { failure } from '../../../problems/error.js'
import { urlKey } from '../../../protocol/same-url.js'
import { FingerprintMap } from '../../../util/fingerprint-map.js'
import type { InputFile } from '../formats/format.js'
import { mergeRows } from './merge-rows.js'
import type { Verdict } from './row-rules.js'
import { NOT_OK, NOT_PUBLISHED, type Reason, REASONS } from './verdicts.js'

/** A record, and what its other columns say of it. */
export interface Row extends SourceRecord {
  /** Its URL as the file has it. */
  loc?: string | undefined
  verdict?: Verdict | undefined
  /** Set if it is someone's export, and not a finished entry. Only those are merged. */
  isExport?: boolean
  /** Reported as `doubtful-url` if the row is listed. */
  doubt?: string | undefined
}

export interface RowSource {
  rowsOf(text: TextStream): AsyncIterable<Row[]>
  /** Whether a row may depend on a later one: for its page's status, or the order of day and month. */
  needsFirstPass: boolean
}

const NOT_SELECTED = 'not selected by where'

/** The records of the pages that are public. */
export async function* readPages(file: InputFile, rows: RowSource): AsyncGenerator<SourceRecord[]> {
  const { context, source } = file
  const hidden = new HiddenPages(context, file.drafts ?? new FingerprintMap())
  if (rows.needsFirstPass) {
    for await (const batch of rows.rowsOf(await file.preview())) {
      for (const row of batch) hidden.learn(row)
      if (!file.isSurvey) yield []
    }
  }
  if (file.isSurvey) return

  /** The rows of one page that follow each other. */
  let run: Row[] = []
  let records: SourceRecord[] = []
  const finishRun = (): void => {
    const [first] = run
    if (!first) return
    const reason = whyLeftOut(run, hidden)
    if (reason !== undefined) {
      const loc = first.loc && (context.pageUrl(first.loc) ?? first.loc)
      context.exclude(reason, loc ? { loc, source, line: first.line } : 1)
      return
    }
    if (first.doubt) {
      const { doubt: message, line } = first
      context.report({ severity: 'warning', code: 'doubtful-url', message, source, line })
    }
    if (run.length === 1) records.push(first)
    else for (const record of mergeRows(run.filter(isSelected))) records.push(record)
  }

  for await (const batch of rows.rowsOf(file.text)) {
    for (const row of batch) {
      hidden.learn(row)
      if (run[0] && continues(run[0], row)) run.push(row)
      else {
        finishRun()
        run = [row]
      }
    }
    yield records
    records = []
  }
  finishRun()
  yield records
}

function continues(first: Row, row: Row): boolean {
  if (!row.loc || row.loc !== first.loc || !row.isExport || !first.isExport) return false
  // One fetch that failed and one that did not are counted apart.
  const kinds = [first.verdict?.kind, row.verdict?.kind]
  return !(kinds.includes('fetched') && kinds.includes('hidden'))
}

function isSelected({ verdict }: Row): boolean {
  return verdict?.kind !== 'unselected'
}

/** Throws where a value could mean either. That is no bad entry, so `skipInvalid` does not pass over it. */
function whyLeftOut(run: readonly Row[], hidden: HiddenPages): string | undefined {
  let isListed = false
  for (const { loc, verdict, source, line } of run) {
    const reason = verdict?.kind === 'hidden' ? verdict.reason : hidden.reasonFor(loc)
    if (reason && !(reason === NOT_OK && verdict?.kind === 'fetched')) return reason
    if (verdict?.kind === 'unknown')
      throw failure('unknown-status', `${verdict.message} ${verdict.fix}`, { source, line })
    isListed ||= verdict === undefined || verdict.kind === 'fetched'
  }
  return isListed ? undefined : NOT_SELECTED
}

/** The pages that some row marks as not public. */
class HiddenPages {
  #reasons: FingerprintMap | undefined

  constructor(
    private readonly context: SourceContext,
    private readonly drafts: FingerprintMap,
  ) {}

  learn({ loc, verdict }: Row): void {
    if (verdict?.kind !== 'hidden' || !loc) return
    const url = this.context.pageUrl(loc)
    // A draft stays one however its URL is written. But that /a redirects says nothing of /a/, although
    // `trailingSlash` or `aliases` may turn the one into the other.
    const isOfPage = url !== undefined && (verdict.reason === NOT_PUBLISHED || url.endsWith(loc))
    this.#reasons ??= new FingerprintMap()
    this.#reasons.set(loc, REASONS.indexOf(verdict.reason) + 1)
    if (!isOfPage) return
    this.context.withhold(url)
    if (verdict.reason === NOT_PUBLISHED) this.drafts.set(urlKey(url), 1)
  }

  reasonFor(loc: string | undefined): Reason | undefined {
    if (!loc) return undefined
    const own = this.#reasons && REASONS[this.#reasons.get(loc) - 1]
    if (own || this.drafts.size === 0) return own
    return this.drafts.get(urlKey(this.context.pageUrl(loc) ?? loc)) ? NOT_PUBLISHED : undefined
  }
}
