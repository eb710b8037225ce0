import { type GitCommand, startGit } from './command.js'

/** Reads a repository's blobs through one `git cat-file`, which runs until `close`. */
export class Blobs {
  readonly #git: GitCommand
  #unread: Buffer = Buffer.alloc(0)
  /** Answers come in the order of the requests. */
  #lastAnswer: Promise<unknown> = Promise.resolve()

  constructor(root: string, signal: AbortSignal | undefined) {
    this.#git = startGit(root, ['cat-file', '--batch'], signal)
  }

  /** Whether a blob differs from each of the others in more than white space. */
  differs(id: string, others: readonly string[]): Promise<boolean> {
    this.#git.stdin.write(`${[id, ...others].join('\n')}\n`)
    const answer = this.#lastAnswer.then(async () => {
      const blob = await this.#readBlob()
      let differs = true
      for (let left = others.length; left > 0; left--)
        if (isSameText(blob, await this.#readBlob())) differs = false
      return differs
    })
    this.#lastAnswer = answer
    return answer
  }

  async close(): Promise<void> {
    this.#git.stdin.end()
    await this.#git.output.return(undefined)
  }

  /** Git answers `id type size`, the content and a line feed, or else `id missing`. */
  async #readBlob(): Promise<Buffer> {
    while (!this.#unread.includes('\n')) await this.#fill(this.#unread.length + 1)
    const header = this.#take(this.#unread.indexOf('\n') + 1)
    const size = Number(header.toString().split(' ')[2])
    // A blob that a partial clone cannot fetch equals no other, so its id stands for it.
    if (Number.isNaN(size)) return header
    if (this.#unread.length <= size) await this.#fill(size + 1)
    return this.#take(size + 1)
  }

  #take(bytes: number): Buffer {
    const taken = this.#unread.subarray(0, bytes)
    this.#unread = this.#unread.subarray(bytes)
    return taken
  }

  async #fill(bytes: number): Promise<void> {
    const chunks = [this.#unread]
    for (let length = this.#unread.length; length < bytes;) {
      const next = await this.#git.output.next()
      if (next.done) throw new Error('git cat-file ended before its last answer.')
      chunks.push(next.value)
      length += next.value.length
    }
    this.#unread = Buffer.concat(chunks)
  }
}

function isSameText(a: Buffer, b: Buffer): boolean {
  for (let i = 0, j = 0; ; i++, j++) {
    while (isWhiteSpace(a[i])) i++
    while (isWhiteSpace(b[j])) j++
    if (a[i] !== b[j]) return false
    if (i >= a.length) return true
  }
}

/** A space, or a tab through a carriage return. */
function isWhiteSpace(byte = 0): boolean {
  return byte === 32 || (byte >= 9 && byte <= 13)
}
