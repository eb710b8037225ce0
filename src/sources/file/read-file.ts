import type { SourceContext, SourceRecord } from '../../build/source.js'
import { readLines } from '../../io/lines.js'
import type { TextStream } from '../../io/text-stream.js'
import { failure } from '../../problems/error.js'
import { parseOptions } from '../../problems/schema-problems.js'
import { dateReader } from '../../protocol/loose-dates.js'
import { type Opened, openInput } from '../../read/location.js'
import { readOptionsSchema, type ReadSettings } from '../../read/options.js'
import { abandon, atLeast, peek } from '../../util/peek.js'
import { jsonValues } from './formats/json.js'
import { isComment, ListReader } from './formats/list.js'
import { isLogLine, LogReader } from './formats/log.js'
import type { LineReader } from './line-reader.js'
import type { FileOptions } from './options.js'
import { ExportReader } from './records/export-reader.js'

const SAMPLE_LENGTH = 65_536

/** Tells a file's format from its first lines, and reads it as that. */
export async function* readFile(
  input: unknown,
  options: FileOptions,
  context: SourceContext,
  name?: string,
): AsyncGenerator<SourceRecord[]> {
  const settings = parseOptions(readOptionsSchema, {
    follow: options.follow,
    encoding: options.encoding,
    signal: context.signal,
  })
  const opened = await openInput(input, settings, name)
  let { chunks } = opened.text
  try {
    refuseBinary(opened.text)
    const { first, all } = await peek(chunks, atLeast(SAMPLE_LENGTH))
    chunks = all
    yield* readText(
      { ...opened, text: { ...opened.text, chunks } },
      first.join(''),
      options,
      settings,
      context,
    )
    if (opened.path !== undefined) context.input(opened.path)
  } finally {
    await abandon(chunks)
  }
}

async function* readText(
  opened: Opened,
  opening: string,
  options: FileOptions,
  settings: ReadSettings,
  context: SourceContext,
): AsyncGenerator<SourceRecord[]> {
  const { text } = opened
  const { source } = text
  if (/^\s*<(?!https?:\/\/)/.test(opening)) {
    const { sitemapRecords } = await import('../../read/records.js')
    // With no extensions here, their elements reach the build's own through `foreign`.
    yield* sitemapRecords(() => Promise.resolve(opened), [], settings, context)
    return
  }

  const readDate = await dateReader(options.dateFormat)
  const exports = new ExportReader(readDate, context)
  if (/^\s*(?:\[\s*(?:[{"\]]|$)|\{\s*[\r\n])/.test(opening)) {
    for await (const values of jsonValues(text))
      yield values.flatMap(({ json, line }) => exports.fromJson(json, source, line) ?? [])
  } else {
    const lines = opening.split(/\r\n|\r|\n/)
    if (opening.length >= SAMPLE_LENGTH && lines.length > 1) lines.pop()
    const reader = await lineReaderFor(lines, source, options, exports, context)
    for await (const { start, lines: batch } of readLines(text)) {
      const records: SourceRecord[] = []
      for (const [index, line] of batch.entries()) {
        const record = reader.read(line, start + index)
        if (record) records.push(record)
      }
      yield records
    }
    reader.end?.()
  }
  if (exports.unused.size > 0) context.note(`${source}: fields not used: ${exports.listUnused()}.`)
}

async function lineReaderFor(
  sample: string[],
  source: string,
  options: FileOptions,
  exports: ExportReader,
  context: SourceContext,
): Promise<LineReader> {
  const content = sample.filter((line) => line.trim() !== '' && !isComment(line))
  if (content.slice(0, 20).some(isLogLine)) return new LogReader(source, options, context)
  const isNamedTable = /\.[ct]sv(?:\.gz)?$/i.test(source) || options.urlColumn !== undefined
  const isPlainList = content.every((line) => /^\s*(?:\{|(?:https?:)?\/[^,;|\t]*$)/.test(line))
  if (!isPlainList) {
    const { tableReader } = await import('./formats/table/table.js')
    const table = tableReader(sample, {
      source,
      isNamedTable,
      urlColumn: options.urlColumn,
      readDate: exports.readDate,
      context,
    })
    if (table) return table
  }
  return new ListReader(source, content, exports, context)
}

function refuseBinary({ opening, encoding, source }: TextStream): void {
  const signature = Buffer.from(opening.subarray(0, 4)).toString('hex')
  if (signature === '504b0304' || signature === 'd0cf11e0') {
    const message =
      'This is a workbook (.xlsx, .xls, .ods) or a zip archive. Save the sheet as "CSV UTF-8", or unpack the archive, and use that file.'
    throw failure('unsupported-format', message, { source })
  }
  if (opening.includes(0) && !/^utf-?16/i.test(encoding)) {
    const message =
      'This is not UTF-8 text, and it has no BOM. If it is UTF-16, say so with --encoding utf-16le.'
    throw failure('bad-encoding', message, { source, line: 1 })
  }
}
