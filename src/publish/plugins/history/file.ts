import type { Hash } from 'node:crypto'
import { createSha256, open } from '#disk'
import { readLines } from '../../../io/lines.js'
import { unlessMissing } from '../../../io/unless-missing.js'
import type { ProblemCode } from '../../../problems/codes/index.js'
import { failure, messageOf } from '../../../problems/error.js'
import { PackedLines } from '../../../util/packed-lines.js'

// The format is described in docs/history.md. Every later release must open version 1.
const VERSION = 1
const HEADER = /^sitemapsmith history (\d+)(?: (.*))?$/
const CHUNK_LENGTH = 2 ** 16

/** The record lines, or `undefined` if there is no file. */
export async function readHistory(path: string, set: string): Promise<PackedLines | undefined> {
  const refuse = (code: ProblemCode, message: string): Error =>
    failure(code, message, { source: path })
  const restore =
    'Restore it from a backup or version control, or delete it to start again with no dates.'
  const content = await readParts(path).catch((cause: unknown) => {
    throw failure('read-failed', `The history cannot be read: ${messageOf(cause)}`, {
      source: path,
      cause,
    })
  })
  if (!content) return undefined

  const { first, lines, last, checksum } = content
  const [, version, owner] = HEADER.exec(first) ?? []
  if (version === undefined)
    throw refuse(
      'history-damaged',
      `This is not a history file, or its first line is damaged. ${restore}`,
    )
  if (Number(version) > VERSION) {
    throw refuse(
      'history-too-new',
      `This history has format ${version}, from a newer sitemapsmith than this one, which reads ${VERSION}. Upgrade sitemapsmith.`,
    )
  }
  if (Number(version) < 1 || owner === undefined || last !== ending(lines.length, checksum)) {
    throw refuse(
      'history-damaged',
      `This history is cut off or was edited: its checksum does not match. ${restore}`,
    )
  }
  if (owner !== set)
    throw refuse(
      'history-of-other-set',
      `This history belongs to the set "${owner}". Give each set a file of its own.`,
    )
  return lines
}

/** An empty line is a record that has gone. */
export function* renderHistory(set: string, lines: Iterable<string>): Generator<string> {
  const checksum = createSha256()
  let [chunk, count] = [`sitemapsmith history ${VERSION} ${set}\n`, 0]
  for (const line of lines) {
    if (line === '') continue
    count++
    chunk += `${line}\n`
    if (chunk.length < CHUNK_LENGTH) continue
    checksum.update(chunk)
    yield chunk
    chunk = ''
  }
  yield `${chunk}${ending(count, checksum.update(chunk))}\n`
}

function ending(count: number, checksum: Hash): string {
  return `end ${count} ${checksum.digest('hex')}`
}

/** The checksum covers all but the last line. */
async function readParts(
  path: string,
): Promise<{ first: string; lines: PackedLines; last?: string; checksum: Hash } | undefined> {
  const handle = await unlessMissing(open(path))
  if (!handle) return undefined
  const [lines, checksum] = [new PackedLines(), createSha256()]
  let first: string | undefined
  let last: string | undefined
  const chunks = handle.createReadStream({ encoding: 'utf8' })
  for await (const read of readLines({ chunks, source: path })) {
    // Line ends and a BOM may have been changed by git or an editor, and do not count.
    const batch = read.lines.map((line) => line.trim()).filter(Boolean)
    if (last !== undefined) batch.unshift(last)
    last = batch.pop()
    if (batch.length === 0) continue
    checksum.update(`${batch.join('\n')}\n`)
    first ??= batch.shift()
    for (const line of batch) lines.push(line)
  }
  return { first: first ?? last ?? '', lines, last, checksum }
}
