import type { SourceContext, SourceRecord } from '../../../build/source.js'
import type { LineReader } from '../line-reader.js'
import type { ExportReader } from '../records/export-reader.js'
import { allowsBarePaths, tidy, typedUrlDoubt, typedUrlFault } from '../typed-url.js'

/** The fence around pasted text is one too. A spreadsheet's `#N/A` or `#REF!` is a broken value, and no comment. */
export function isComment(line: string): boolean {
  return /^\s*(?:#(?!N\/A|[A-Z]+(?:\/0)?[!?])|\/\/\s|```)/.test(line)
}

/** One URL or one JSON record a line, in any mix. */
export class ListReader implements LineReader {
  readonly #mayBeBare: boolean

  constructor(
    private readonly source: string,
    sample: readonly string[],
    private readonly exports: ExportReader,
    private readonly context: SourceContext,
  ) {
    const records = sample.map((line) =>
      line.trimStart().startsWith('{') ? '/' : unwrap(tidy(line)),
    )
    this.#mayBeBare = allowsBarePaths(records)
  }

  read(raw: string, line: number): SourceRecord | undefined {
    const { source } = this
    const text = tidy(raw)
    if (text === '' || isComment(text)) return undefined
    if (text.startsWith('{') || text.startsWith('['))
      return this.exports.fromJson(text.endsWith(',') ? text.slice(0, -1) : text, source, line)
    const entry = unwrap(text)
    const fault = typedUrlFault(entry, this.#mayBeBare)
    if (fault) return { fault, source, line }
    const message = typedUrlDoubt(entry)
    if (message)
      this.context.report({ severity: 'warning', code: 'doubtful-url', message, source, line })
    return { entry, source, line }
  }
}

/** Takes off a comment at the end, and the quotes or brackets that a pasted address may have. */
function unwrap(text: string): string {
  const comment = text.search(/\s#(?:\s|$)|\s\s#/)
  const bare = comment === -1 ? text : text.slice(0, comment).trimEnd()
  return /^["'“‘<](.*)["'”’>],?$/.exec(bare)?.[1]?.trim() ?? bare
}
