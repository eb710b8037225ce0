import { CommentTag, ReflectionKind } from 'typedoc'

const text = (words) => ({ kind: 'text', text: words })
const linkTo = (target, words = target.name) => ({
  kind: 'inline-tag',
  tag: target.isDocument() ? '@link' : '@linkcode',
  text: words,
  target,
})
const listOf = (targets) =>
  targets.flatMap((target, index) => [text(index === 0 ? '' : ', '), linkTo(target)])

/** Links each guide to the exports that it uses, and each export back to those guides. */
export function linkGuidesAndReference(project) {
  const exports = project
    .getChildrenByKind(ReflectionKind.Module)
    .flatMap((module) => module.children ?? [])
  const byName = new Map(exports.map((symbol) => [symbol.name, symbol]))
  const guidesOf = new Map(exports.map((symbol) => [symbol, []]))

  for (const guide of project.documents) {
    const used = new Set(guide.content.flatMap(importsIn).flatMap((name) => byName.get(name) ?? []))
    guide.content = guide.content.map((part, index, parts) => {
      const symbol = byName.get(mentionIn(part))
      const isInLink = symbol && /\[[^\]]*$/.test(lineBefore(parts, index))
      if (!symbol || isInLink) return part
      used.add(symbol)
      return linkTo(symbol, part.text.slice(1, -1))
    })
    if (used.size > 0) guide.content.push(text('\n\n## API reference\n\n'), ...listOf([...used]))
    for (const symbol of used) guidesOf.get(symbol).push(guide)
  }
  for (const [symbol, guides] of guidesOf) {
    const comment = symbol.comment ?? symbol.signatures?.[0].comment
    if (guides.length > 0) comment?.blockTags.push(new CommentTag('@see', listOf(guides)))
  }
}

/** The names that a block of code imports from this package. */
function importsIn({ text: code }) {
  const lists = code.match(/(?<=import (?:type )?\{)[^}]+(?=\} from 'sitemapsmith)/g) ?? []
  return lists.flatMap((list) => list.match(/\w+/g))
}

/** A plain word such as `crawl` may be a command or a config key, so it counts only as a call. */
function mentionIn({ kind, text: code }) {
  return kind === 'code' ? /^`(\w+(?=\()|\w*[A-Z]\w*(?=`))/.exec(code)?.[1] : undefined
}

/** The prose on the same line, in front of the part at `index`. */
export function lineBefore(parts, index) {
  const prose = parts.slice(0, index).filter(({ kind }) => kind !== 'code')
  return prose
    .map((part) => part.text)
    .join('')
    .split('\n')
    .at(-1)
}
