import { createHash } from 'node:crypto'
import { open } from 'node:fs/promises'
import { basename, dirname } from 'node:path'
import { failure, messageOf } from '../../protocol/error.js'
import { replaceFile } from '../disk-stage.js'
import { unlessMissing } from '../unless-missing.js'

// The format is described in docs/history.md. Every later release must open version 1.
const VERSION = 1
const HEADER = /^sitemapsmith history (\d+)(?: (.*))?$/
const LINES_PER_CHUNK = 4096

/** The record lines, or `undefined` if there is no file. */
export async function readHistory(path: string, set: string): Promise<string[] | undefined> {
  const refuse = (code: string, message: string): Error => failure(code, message, { source: path })
  const restore =
    'Restore it from a backup or version control, or delete it to start again with no dates.'
  const lines = await readLines(path).catch((cause: unknown) => {
    throw failure('read-failed', `The history cannot be read: ${messageOf(cause)}`, {
      source: path,
      cause,
    })
  })
  if (!lines) return undefined

  const [, version, owner] = HEADER.exec(lines.shift() ?? '') ?? []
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
  const ending = lines.pop()
  if (
    Number(version) < 1 ||
    owner === undefined ||
    ending !== lastOf(render(owner, lines)).trimEnd()
  ) {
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

export async function writeHistory(
  path: string,
  set: string,
  lines: readonly string[],
): Promise<void> {
  await replaceFile(dirname(path), basename(path), render(set, lines))
}

function* render(set: string, lines: readonly string[]): Generator<string> {
  const checksum = createHash('sha256')
  const summed = (text: string): string => (checksum.update(text), text)
  yield summed(`sitemapsmith history ${VERSION} ${set}\n`)
  for (let start = 0; start < lines.length; start += LINES_PER_CHUNK) {
    yield summed(`${lines.slice(start, start + LINES_PER_CHUNK).join('\n')}\n`)
  }
  yield `end ${lines.length} ${checksum.digest('hex')}\n`
}

/** Line ends and a BOM may have been changed by git or an editor, and do not count. */
async function readLines(path: string): Promise<string[] | undefined> {
  const handle = await unlessMissing(open(path))
  if (!handle) return undefined
  const lines: string[] = []
  let rest = ''
  for await (const chunk of handle.createReadStream({ encoding: 'utf8', highWaterMark: 1 << 20 })) {
    const parts = (rest + (chunk as string)).split('\n')
    rest = parts.pop() ?? ''
    for (const part of parts) if (part.trim() !== '') lines.push(part.trim())
  }
  if (rest.trim() !== '') lines.push(rest.trim())
  return lines
}

function lastOf(chunks: Iterable<string>): string {
  let last = ''
  for (last of chunks);
  return last
}
