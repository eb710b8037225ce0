import { createHash } from 'node:crypto'
import { type GitCommand, startGit } from './command.js'

const WHITE_SPACE = /[ \t\r\n\f\v]+/g

/** Reads a repository's blobs through one `git cat-file`, which runs until `close`. */
export class Blobs {
  readonly #git: GitCommand
  #unread: Buffer = Buffer.alloc(0)
  /** Answers come in the order of the requests. */
  #lastAnswer: Promise<unknown> = Promise.resolve()

  constructor(root: string, signal: AbortSignal | undefined) {
    this.#git = startGit(root, ['cat-file', '--batch'], signal)
  }

  /** A hash of the blob without its white space. */
  textHash(id: string): Promise<string> {
    this.#git.stdin.write(`${id}\n`)
    const answer = this.#lastAnswer.then(() => this.#readAnswer(id))
    this.#lastAnswer = answer
    return answer
  }

  async close(): Promise<void> {
    this.#git.stdin.end()
    await this.#git.output.return(undefined)
  }

  /** An answer is `id type size`, the content and a line feed, or else `id missing`. */
  async #readAnswer(id: string): Promise<string> {
    while (!this.#unread.includes('\n')) await this.#readMore()
    const size = this.#take(this.#unread.indexOf('\n') + 1).split(' ')[2]
    if (size === undefined) return id

    const hash = createHash('sha256')
    for (let left = Number(size) + 1; left > 0;) {
      if (this.#unread.length === 0) await this.#readMore()
      const part = this.#take(left)
      left -= part.length
      hash.update(part.replace(WHITE_SPACE, ''), 'latin1')
    }
    return hash.digest('base64')
  }

  #take(bytes: number): string {
    const part = this.#unread.toString('latin1', 0, bytes)
    this.#unread = this.#unread.subarray(part.length)
    return part
  }

  async #readMore(): Promise<void> {
    const next = await this.#git.output.next()
    if (next.done) throw new Error('git cat-file ended before its last answer.')
    this.#unread = Buffer.concat([this.#unread, next.value])
  }
}
