import { existsSync, realpathSync } from 'node:fs'
import { dirname, join, relative, sep } from 'node:path'
import type { SourceContext } from '../../build/source.js'
import { failure } from '../../problems/error.js'
import { Blobs } from './blobs.js'
import { type GitLog, readLog, type Revision } from './log.js'

/** Each build reads a repository's log once, however many of its sources need it. */
const logsOfBuild = new WeakMap<SourceContext, Map<string, Promise<GitLog>>>()

/** Tells when files last changed, each by its own repository: a submodule has its own history. */
export class CommitTimes {
  readonly #logs: Map<string, Promise<GitLog>>
  readonly #roots = new Map<string, string | undefined>()
  readonly #blobs = new Map<string, Blobs>()
  readonly #times = new Map<string, Promise<number | undefined>>()

  constructor(private readonly context: SourceContext) {
    this.#logs = logsOfBuild.get(context) ?? new Map<string, Promise<GitLog>>()
    logsOfBuild.set(context, this.#logs)
  }

  /** In milliseconds, or `undefined` if no commit is known to have changed the file. */
  of(file: string): Promise<number | undefined> {
    const time = this.#times.get(file) ?? this.#lastChange(file)
    this.#times.set(file, time)
    return time
  }

  async close(): Promise<void> {
    await Promise.all([...this.#blobs.values()].map((blobs) => blobs.close()))
  }

  async #lastChange(file: string): Promise<number | undefined> {
    const path = realpathSync.native(file)
    const root = this.#rootOf(dirname(path))
    if (root === undefined) {
      const message =
        'This source file is in no git repository, so it has no commit date. Build from a clone that has its .git folder.'
      throw failure('git-failed', message, { source: file })
    }
    const log = await this.#logOf(root)
    // On macOS, git stores composed names whatever the disk holds.
    const name = relative(root, path).replaceAll(sep, '/')
    for (const revision of log.revisions.get(name) ?? log.revisions.get(name.normalize()) ?? [])
      if (await this.#changesText(revision, root, log)) return revision.time
    return undefined
  }

  async #changesText({ before, after }: Revision, root: string, log: GitLog): Promise<boolean> {
    if (before === undefined) return true
    // The file as it is after the revision, and as it would be without each ignored edit.
    const versions = new Set([after])
    for (const version of versions) versions.add(log.ignoredEdits.get(version) ?? version)

    const blobs = this.#blobs.get(root) ?? new Blobs(root, this.context.signal)
    this.#blobs.set(root, blobs)
    return blobs.differs(before, [...versions])
  }

  #logOf(root: string): Promise<GitLog> {
    const log = this.#logs.get(root) ?? this.#readLog(root)
    this.#logs.set(root, log)
    return log
  }

  async #readLog(root: string): Promise<GitLog> {
    this.context.progress('reading the git log')
    const log = await readLog(root, this.context.signal)
    if (log.isShallow) {
      const message =
        'This is a shallow clone, so a file that its commits did not change has no date. Fetch the whole history: set `fetch-depth: 0` for actions/checkout, or run `git fetch --unshallow`.'
      this.context.report({ severity: 'warning', code: 'shallow-clone', message, source: root })
    }
    return log
  }

  /** `.git` is a folder in a clone, and a file in a worktree or a submodule. */
  #rootOf(folder: string): string | undefined {
    if (!this.#roots.has(folder)) {
      const parent = dirname(folder)
      const isRoot = existsSync(join(folder, '.git'))
      this.#roots.set(
        folder,
        isRoot ? folder : parent === folder ? undefined : this.#rootOf(parent),
      )
    }
    return this.#roots.get(folder)
  }
}
