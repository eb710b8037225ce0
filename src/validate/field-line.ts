import type { ExtensionSet } from '../extension/set.js'
import type { Path } from '../problems/problem.js'
import { isElement, type ParsedElement } from '../xml/parsed-element.js'

/** The line of the element that a path such as `videos[1].duration` most nearly names. */
export function lineOfField(
  entry: ParsedElement,
  [key, ...rest]: Path = [],
  extensions: ExtensionSet,
): number {
  const namespace = extensions.find((extension) => extension.key === key)?.namespace
  const candidates = entry.children
    .filter(isElement)
    .filter((child) => (namespace ? child.namespace === namespace : child.name === key))
  const bare = (name: string): string => name.replace(/[_-]/g, '').toLowerCase()
  const steps = rest.filter((step) => typeof step === 'string')
  const byAttribute = candidates.find((child) =>
    child.attributes?.some(({ value }) => value === steps[0]),
  )
  let element = byAttribute ?? candidates[typeof rest[0] === 'number' ? rest[0] : 0] ?? entry
  for (const step of steps)
    element =
      element.children.filter(isElement).find(({ name }) => bare(name) === bare(step)) ?? element
  return element.line
}
