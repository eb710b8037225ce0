import type { XmlAttribute, XmlElement } from '../protocol/xml-element.js'

/** An element of a file, with its line. */
export interface ParsedElement extends XmlElement {
  prefix: string
  attributes: XmlAttribute[] | undefined
  children: (ParsedElement | string)[]
  line: number
}

export function isElement<Element extends XmlElement>(child: Element | string): child is Element {
  return typeof child !== 'string'
}

/** The element as plain data, without its line or the indentation between its children. */
export function toPlainElement({
  namespace,
  name,
  prefix,
  attributes,
  children = [],
}: XmlElement): XmlElement {
  const isIndented =
    children.some(isElement) && children.every((child) => isElement(child) || child.trim() === '')
  const content = isIndented ? children.filter(isElement) : children
  return {
    namespace,
    name,
    ...(prefix && { prefix }),
    ...(attributes && { attributes }),
    ...(content.length > 0 && {
      children: content.map((child) => (isElement(child) ? toPlainElement(child) : child)),
    }),
  }
}
