import type { Page } from '../protocol/entry.js'
import type { AttributeName, Tag } from './tag.js'

/**
 * Turns elements into `Nodes`, such as text or a tree, from the inside out. Each method returns
 * the nodes that it was given with one more at their end. Text comes unescaped.
 */
export interface XmlWriter<Nodes> {
  none(): Nodes
  attribute(attributes: Nodes, name: AttributeName, value: string): Nodes
  text(content: Nodes, text: string): Nodes
  element(siblings: Nodes, tag: Tag, attributes: Nodes, content: Nodes): Nodes
}

/** Writes one `<url>` or `<sitemap>` at a time. */
export interface EntryWriter<Nodes = unknown> extends XmlWriter<Nodes> {
  /** The core fields. `isPlain` says that the URL needs no escaping. */
  core(page: Page, isPlain?: boolean): Nodes
  /** The entry's text, which ends in a line break. */
  entry(tag: Tag, content: Nodes): string
}
