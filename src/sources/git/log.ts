import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { unlessMissing } from '../../io/unless-missing.js'
import { gitFields } from './command.js'

/** One commit's change to one file. */
export interface Revision {
  /** The committer's time, in milliseconds. */
  time: number
  /** The blob that it replaced, or `undefined` if the commit added the file. */
  before: string | undefined
  after: string
}

/** What a repository's main line says about the files at its tip. */
export interface GitLog {
  /** By path from the root, newest first. A renamed file keeps its revisions. */
  revisions: Map<string, Revision[]>
  /** From each blob that an ignored commit wrote to the blob that it replaced. */
  ignoredEdits: Map<string, string>
  isShallow: boolean
}

interface Commit {
  id: string
  time: number
  isRoot: boolean
}

interface FileChange {
  commit: Commit
  /** Git's letter: Added, Deleted, Renamed, Modified, or changed in Type. */
  status: string
  before: string
  after: string
  path: string
  oldPath: string
}

// `--raw` names blobs without comparing them, so files that are no page cost little.
// The other flags override user settings that would change the output.
const LOG = [
  ...['-c', 'log.diffMerges=separate', 'log', '--first-parent', '-m', '--raw', '-z', '-M'],
  ...['--root', '--no-abbrev', '--no-color', '--no-show-signature', '--encoding=UTF-8'],
  ...['--format=%H %ct %P', '--ignore-missing', '--stdin'],
]

/** Reads the whole history in one pass. It has no pathspec, which would hide renames from outside. */
export async function readLog(root: string, signal: AbortSignal | undefined): Promise<GitLog> {
  const [isShallow, ignored] = await Promise.all([isShallowClone(root), ignoredCommits(root)])
  const revisions = new Map<string, Revision[]>()
  // The file that each path held at the commit being read, or `null` if that file is gone by now.
  const fileAt = new Map<string, Revision[] | null>()

  for await (const changes of fileChanges(root, ['HEAD'], [], signal)) {
    for (const { commit, status, before, after, path, oldPath } of changes) {
      let file = fileAt.get(path)
      if (file === undefined && status !== 'D') revisions.set(path, (file = []))
      fileAt.set(path, null)
      if (!file || status === 'D') continue
      if (status !== 'A') fileAt.set(oldPath, file)
      // The oldest commit of a shallow clone seems to add every file.
      if (before === after || ignored.has(commit.id) || (isShallow && commit.isRoot)) continue
      file.push({ time: commit.time, before: status === 'A' ? undefined : before, after })
    }
  }
  return { revisions, ignoredEdits: await editsOf(root, [...ignored], signal), isShallow }
}

/** An ignored commit on a branch shows on the main line only as part of its merge. */
async function editsOf(
  root: string,
  commits: readonly string[],
  signal: AbortSignal | undefined,
): Promise<Map<string, string>> {
  const edits = new Map<string, string>()
  if (commits.length === 0) return edits
  for await (const changes of fileChanges(root, commits, ['--no-walk'], signal)) {
    for (const { commit, status, before, after } of changes)
      if (commits.includes(commit.id) && 'MR'.includes(status) && before !== after)
        edits.set(after, before)
  }
  return edits
}

async function* fileChanges(
  root: string,
  commits: readonly string[],
  flags: readonly string[],
  signal: AbortSignal | undefined,
): AsyncGenerator<FileChange[]> {
  const input = `${commits.join('\n')}\n`
  let commit: Commit = { id: '', time: 0, isRoot: false }
  // A change is `:mode mode blob blob status`, then a path, or two paths for a rename.
  let header: string[] | undefined
  let oldPath: string | undefined
  for await (const fields of gitFields(root, [...LOG, ...flags], { input, signal })) {
    const changes: FileChange[] = []
    for (const field of fields) {
      if (!header) {
        const words = field.trim().split(' ')
        const [id = '', seconds] = words
        if (id.startsWith(':')) header = words
        else commit = { id, time: Number(seconds) * 1000, isRoot: words.length === 2 }
        continue
      }
      const [, , before = '', after = '', score = ''] = header
      const status = score.charAt(0)
      if (status === 'R' && oldPath === undefined) {
        oldPath = field
        continue
      }
      changes.push({ commit, status, before, after, path: field, oldPath: oldPath ?? field })
      header = oldPath = undefined
    }
    yield changes
  }
}

async function isShallowClone(root: string): Promise<boolean> {
  let answer = ''
  for await (const fields of gitFields(root, ['rev-parse', '--is-shallow-repository'], {}))
    answer += fields.join('')
  return answer.trim() === 'true'
}

async function ignoredCommits(root: string): Promise<Set<string>> {
  const list = await unlessMissing(readFile(join(root, '.git-blame-ignore-revs'), 'utf8'))
  const lines = list?.toLowerCase().split(/[\r\n]/) ?? []
  return new Set(lines.flatMap((line) => /^\s*([\da-f]{40,64})\b/.exec(line)?.[1] ?? []))
}
