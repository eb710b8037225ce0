import { filesMatching } from '#disk'
import { stat } from 'node:fs/promises'
import { Readable } from 'node:stream'
import { detachedContext, type SourceContext, type SourceRecord } from '../../build/source.js'
import type { TextStream } from '../../io/text-stream.js'
import { parseOptions } from '../../problems/schema-problems.js'
import { type Opened, openInput, openPath } from '../../read/location.js'
import { readOptionsSchema } from '../../read/options.js'
import { FingerprintMap } from '../../util/fingerprint-map.js'
import { abandon, peek } from '../../util/peek.js'
import type { InputFile, Siblings } from './formats/format.js'
import { FORMATS } from './formats/index.js'
import type { FileOptions } from './options.js'
import { expectColumns } from './records/named-columns.js'

const SAMPLE_LENGTH = 65_536

/** Opens a file, and hands it to the first format that recognizes it. */
export async function* readFile(
  input: unknown,
  options: FileOptions,
  context: SourceContext,
  name: string | undefined,
  siblings: Siblings,
): AsyncGenerator<SourceRecord[]> {
  const { follow, encoding, headers } = options
  const { signal } = context
  const settings = parseOptions(readOptionsSchema, { follow, encoding, headers, signal })
  const opened = await openInput(input, settings, name)
  try {
    const { text: sample, isWhole } = await opened.text.sample(SAMPLE_LENGTH)
    const lines = sample.split(/\r\n|\r|\n/)
    const file: InputFile = {
      ...opened,
      ...siblings,
      source: opened.text.source,
      sample,
      sampleLines: isWhole || lines.length === 1 ? lines : lines.slice(0, -1),
      options,
      settings,
      context,
      preview: () => preview(opened),
    }
    for (const format of FORMATS) {
      if (!(await format.recognizes(file))) continue
      if (format.hasDrafts || !file.isSurvey) yield* format.read(file)
      break
    }
    expectColumns(file)
    if (opened.path !== undefined) context.input(opened.path)
  } finally {
    await abandon(opened.text.chunks)
  }
}

const surveys = new WeakMap<SourceContext, { inputs: unknown; drafts: FingerprintMap }>()

/** The drafts of all the files on disk among `inputs`, so that their order does not matter. */
export async function findDrafts(
  inputs: readonly unknown[],
  options: FileOptions,
  context: SourceContext,
): Promise<FingerprintMap | undefined> {
  const known = surveys.get(context)
  if (known?.inputs === inputs) return known.drafts
  // Whatever fails here fails again, and is reported, when that file's turn comes.
  const patterns = inputs.filter((input) => typeof input === 'string')
  const paths = (
    await Promise.all(patterns.map((one) => filesMatching(one).catch(() => [])))
  ).flat()
  if (paths.length < 2 && inputs.length < 2) return undefined
  const drafts = new FingerprintMap()
  const { baseUrl, signal, fields, pageUrl, withhold } = context
  const quiet = { ...detachedContext(), baseUrl, signal, fields, pageUrl, withhold }
  for (const path of paths) {
    try {
      // A survey yields no records, so its first step is its last.
      if ((await stat(path)).isFile())
        await readFile(path, options, quiet, undefined, { drafts, isSurvey: true }).next()
    } catch {
      continue
    }
  }
  surveys.set(context, { inputs, drafts })
  return drafts
}

async function preview({ text, path }: Opened): Promise<TextStream> {
  // A path may also name a pipe, which can be read only once.
  if (path !== undefined && (await stat(path)).isFile())
    return (await openPath(path, text.encoding, text.source)).text
  const { first, all } = await peek(text.chunks, () => false)
  text.chunks = all
  return { ...text, chunks: Readable.from(first) }
}
