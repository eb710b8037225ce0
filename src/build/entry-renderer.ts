import type { LoadedExtension } from '../extension/contract.js'
import { extensionFailure } from '../extension/define.js'
import type { ExtensionSet } from '../extension/set.js'
import type { Page } from '../protocol/entry.js'
import { isPlainUrl } from '../xml/escape.js'
import { writeForeign } from '../xml/foreign.js'
import { type Namespace, RootNamespaces } from '../xml/namespaces.js'
import { NotationWalker } from '../xml/notation.js'
import { tag } from '../xml/tag.js'
import type { EntryWriter } from '../xml/writer.js'

const URL_TAG = tag('url')

/** Turns a page into its `<url>` element. */
export class EntryRenderer {
  /** The namespaces that the last page needs on its file's root. */
  used: Namespace[] = []
  readonly #parts: {
    extension: LoadedExtension
    namespace: Namespace
    walker: NotationWalker<unknown>
  }[]
  readonly #root: RootNamespaces

  constructor(
    extensions: ExtensionSet,
    private readonly writer: EntryWriter,
  ) {
    this.#parts = extensions.map((extension) => {
      const { prefix, namespace: uri, maxPerFile = Infinity } = extension
      const walker = new NotationWalker(prefix, writer)
      return { extension, namespace: { prefix, uri, maxPerFile }, walker }
    })
    this.#root = new RootNamespaces(this.#parts.map(({ namespace }) => namespace))
  }

  /** `path` is the end of the page's URL, if that is at hand. Only it can need escaping. */
  render(page: Page, path = page.loc): string {
    if (this.used.length > 0) this.used = []
    let content = this.writer.core(page, isPlainUrl(path))
    for (const { extension, namespace, walker } of this.#parts) {
      const value = page[extension.key]
      if (value === undefined) continue
      try {
        content = walker.write(content, extension.serialize(value))
        if (walker.wrote) this.used.push(namespace)
      } catch (error) {
        throw extensionFailure(extension, 'serialize', error)
      }
    }
    if (page.foreign) {
      for (const element of page.foreign)
        content = writeForeign(content, element, this.writer, this.#root, this.used)
    }
    return this.writer.entry(URL_TAG, content)
  }
}
