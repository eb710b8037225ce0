import { appendFileSync, mkdirSync, rmSync, truncateSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { dirname } from 'node:path'
import { unlessMissing } from '../../io/unless-missing.js'
import { failure } from '../../problems/error.js'
import type { Visit } from './visit.js'

const OPENING = 'sitemapsmith crawl 1 '

/** A crawl's finished visits, a line each, appended as they end so that a kill loses none. */
export class Checkpoint {
  private constructor(
    private readonly path: string,
    readonly visits: Visit[],
  ) {}

  /** `crawl` holds whatever decides a page's outcome: a checkpoint of another crawl is refused. */
  static async open(path: string, crawl: object): Promise<Checkpoint> {
    const header = OPENING + JSON.stringify(crawl)
    const refuse = (reason: string): Error =>
      failure('bad-checkpoint', `${reason} Delete it, or name another file.`, { source: path })
    const bytes = (await unlessMissing(readFile(path))) ?? Buffer.alloc(0)
    if (bytes.length === 0) {
      mkdirSync(dirname(path), { recursive: true })
      appendFileSync(path, `${header}\n`)
      return new Checkpoint(path, [])
    }
    // What follows the last line break is a line that a kill cut short.
    const whole = bytes.lastIndexOf('\n') + 1
    const [first, ...lines] = bytes.toString('utf8', 0, whole).trimEnd().split('\n')
    if (first !== header)
      throw refuse(
        first?.startsWith(OPENING)
          ? 'This checkpoint is of a crawl with another address or other options.'
          : 'This file is not a checkpoint.',
      )
    try {
      const visits = lines.map((line) => JSON.parse(line) as Visit)
      truncateSync(path, whole)
      return new Checkpoint(path, visits)
    } catch {
      throw refuse('This checkpoint is damaged.')
    }
  }

  append(line: string): void {
    appendFileSync(this.path, `${line}\n`)
  }

  remove(): void {
    rmSync(this.path, { force: true })
  }
}
