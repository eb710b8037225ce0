import type { XmlAttribute, XmlElement } from '../protocol/xml-element.js'
import type { AttributeName, Tag } from './tag.js'
import type { XmlWriter } from './writer.js'

interface Node extends XmlElement {
  attributes: XmlAttribute[]
  children: (Node | string)[]
}

/** Collects one namespace's elements as data, to compare them with those of a file. */
export class TreeWriter implements XmlWriter {
  #open: Node[]

  constructor(private readonly namespace: string) {
    this.#open = [this.#node('url')]
  }

  /** A `<url>` with all that was written since the last call. */
  take(): XmlElement {
    const [url] = this.#open
    this.#open = [this.#node('url')]
    return url as Node
  }

  open({ name }: Tag): void {
    const node = this.#node(name.slice(name.indexOf(':') + 1))
    this.#open.at(-1)?.children.push(node)
    this.#open.push(node)
  }

  attribute({ name }: AttributeName, value: string): void {
    this.#open.at(-1)?.attributes.push({ name, value })
  }

  text(text: string): void {
    this.#open.at(-1)?.children.push(text)
  }

  close(): void {
    this.#open.pop()
  }

  leaf(tag: Tag, text: string): void {
    this.open(tag)
    this.text(text)
    this.close()
  }

  #node(name: string): Node {
    return { namespace: this.namespace, name, attributes: [], children: [] }
  }
}
