import { NewestDate } from '../protocol/dates.js'
import { byteLength, TextBuffer } from '../util/text-buffer.js'
import type { Frame } from '../xml/frame.js'
import type { Namespace } from '../xml/namespaces.js'
import type { Settings } from './options.js'

export type UrlsetFrame = (namespaces: readonly Namespace[]) => Frame

/** One `urlset`, filled until a limit stops it. */
export class Urlset {
  urls = 0
  readonly newest = new NewestDate()
  /** The namespaces in use. Those with a `maxPerFile` lead to how many entries use them. */
  readonly #uses = new Map<Namespace, number>()
  readonly #tail: string

  constructor(
    readonly buffer: TextBuffer,
    private readonly frame: UrlsetFrame,
    private readonly limits: Pick<Settings, 'maxUrls' | 'maxBytes'>,
  ) {
    const { head, tail } = frame([])
    buffer.clear()
    buffer.replaceHead(head)
    this.#tail = tail
  }

  /** Adds the entry if every limit allows it. */
  add(xml: string, namespaces: readonly Namespace[], lastmod: string | undefined): boolean {
    if (this.urls === this.limits.maxUrls) return false
    let added: Namespace[] | undefined
    for (const namespace of namespaces) {
      const uses = this.#uses.get(namespace)
      if (uses === undefined) (added ??= []).push(namespace)
      else if (uses === namespace.maxPerFile) return false
    }
    const head = added && this.frame([...this.#uses.keys(), ...added]).head
    const headGrowth = head === undefined ? 0 : byteLength(head) - this.buffer.headLength
    if (!this.buffer.fits(xml, this.limits.maxBytes - this.#tail.length - headGrowth)) return false

    if (head !== undefined) this.buffer.replaceHead(head)
    if (added) for (const namespace of added) this.#uses.set(namespace, 0)
    for (const namespace of namespaces) {
      if (namespace.maxPerFile !== Infinity)
        this.#uses.set(namespace, (this.#uses.get(namespace) ?? 0) + 1)
    }
    if (lastmod !== undefined) this.newest.offer(lastmod)
    this.buffer.append(xml)
    this.urls++
    return true
  }

  close(): Uint8Array {
    this.buffer.append(this.#tail)
    return this.buffer.view()
  }
}

/** Deals entries into files, in order. */
export class Splitter {
  #spare: TextBuffer | undefined
  #open: Urlset | undefined
  /** A file that has just filled up, for the caller to take before it adds more. */
  full: Urlset | undefined

  constructor(
    private readonly frame: UrlsetFrame,
    private readonly limits: Pick<Settings, 'maxUrls' | 'maxBytes'>,
  ) {}

  /** Returns false for an entry that no file could hold. */
  add(xml: string, namespaces: readonly Namespace[], lastmod: string | undefined): boolean {
    if (this.#open?.add(xml, namespaces, lastmod)) return true
    const next = this.emptyFile()
    if (!next.add(xml, namespaces, lastmod)) {
      this.recycle(next)
      return false
    }
    this.full = this.#open
    this.#open = next
    return true
  }

  /** The file that is still open at the end of a group. */
  takeRest(): Urlset | undefined {
    const rest = this.#open
    this.#open = undefined
    return rest
  }

  emptyFile(): Urlset {
    const buffer = this.#spare ?? new TextBuffer()
    this.#spare = undefined
    return new Urlset(buffer, this.frame, this.limits)
  }

  /** Reusing memory keeps the peak at a file or two; the collector would let many pile up. */
  recycle(file: Urlset): void {
    this.#open?.buffer.tradeMemoryWith(file.buffer)
    this.#spare = file.buffer
  }
}
