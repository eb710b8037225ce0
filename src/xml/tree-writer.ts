import type { XmlAttribute, XmlElement } from '../protocol/xml-element.js'
import type { AttributeName, Tag } from './tag.js'
import type { XmlWriter } from './writer.js'

export type TreeNodes = (XmlAttribute | XmlElement | string)[]

/** Collects one namespace's elements as data, to compare them with those of a file. */
export class TreeWriter implements XmlWriter<TreeNodes> {
  constructor(private readonly namespace: string) {}

  url(content: TreeNodes): XmlElement {
    return this.#element('url', [], content)
  }

  none(): TreeNodes {
    return []
  }

  attribute(attributes: TreeNodes, { name }: AttributeName, value: string): TreeNodes {
    attributes.push({ name, value })
    return attributes
  }

  text(content: TreeNodes, text: string): TreeNodes {
    content.push(text)
    return content
  }

  element(
    siblings: TreeNodes,
    { name }: Tag,
    attributes: TreeNodes,
    content: TreeNodes,
  ): TreeNodes {
    siblings.push(this.#element(name.slice(name.indexOf(':') + 1), attributes, content))
    return siblings
  }

  #element(name: string, attributes: TreeNodes, children: TreeNodes): XmlElement {
    return { namespace: this.namespace, name, attributes, children } as XmlElement
  }
}
