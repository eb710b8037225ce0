import type { ExtensionSet } from '../extension/set.js'
import { isElement, type ParsedElement } from '../xml/parsed-element.js'

/** The line of the element that a path such as `videos[1].duration` most nearly names. */
export function lineOfField(
  entry: ParsedElement,
  field: string | undefined,
  extensions: ExtensionSet,
): number {
  const [, key, index = '0', rest = ''] = /^([^.[]*)(?:\[(\d+)\])?(.*)$/s.exec(field ?? '') ?? []
  const namespace = extensions.find((extension) => extension.key === key)?.namespace
  const candidates = entry.children
    .filter(isElement)
    .filter((child) => (namespace ? child.namespace === namespace : child.name === key))
  const bare = (name: string): string => name.replace(/[_-]/g, '').toLowerCase()
  const steps = rest
    .split('.')
    .slice(1)
    .map((step) => step.replace(/\[.*/, ''))
  const byAttribute = candidates.find((child) =>
    child.attributes?.some(({ value }) => value === steps[0]),
  )
  let element = byAttribute ?? candidates[Number(index)] ?? entry
  for (const step of steps)
    element =
      element.children.filter(isElement).find(({ name }) => bare(name) === bare(step)) ?? element
  return element.line
}
