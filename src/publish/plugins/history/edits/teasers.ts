import type { Block } from '../../../../web/blocks/block.js'
import { blocksBefore, type Census, TEASER_BLOCKS } from './census.js'
import { type Card, isPlain, type PageDiff, type PageText } from './page-diff.js'

/** A page with an introduction is still a list if it has this many links for each block of text. */
const LINKS_PER_TEXT = 10
/** Such a page also has this many times the links of the average page. */
const LINKS_OVER_AVERAGE = 3

/**
 * Whether text in a card changed that is this page's own, such as a description in a hand-written
 * list. A teaser is not: other pages have it too, or it follows the page that it is about.
 */
export function hasOwnTeaserChange(diff: PageDiff, census: Census): boolean {
  const { before, after } = diff
  const markers = ({ cards }: PageText): Set<number> =>
    new Set(cards.map(({ marker }) => marker.hash))
  const [old, current] = [markers(before), markers(after)]
  const isKept = (hash: number): boolean => old.has(hash) && current.has(hash)
  // A box of related pages swaps its cards. An author adds or removes one.
  const isSwapped = ![...old].every(isKept) && ![...current].every(isKept)
  const ownTitles = titlesOf(after.blocks)

  const isOwn = ({ marker, members }: Card): boolean => {
    if (marker.kind === 'section' && !census.titles.has(marker.hash)) return true
    if (members.some(({ hash }) => census.movingTitles.has(hash) && !ownTitles.has(hash)))
      return false
    if (isKept(marker.hash)) return true
    return !isSwapped && (marker.kind === 'section' || census.settledPaths.has(marker.hash))
  }
  return [...diff.went, ...diff.came].some(
    (block) =>
      block.kind === 'teaser' && !census.isRepeated(block) && block.card && isOwn(block.card),
  )
}

/**
 * The teasers that no markup sets apart as cards. Such text stands beside the name of another
 * page, and changes with that page or with the choice of it.
 */
export function looseTeasers(diff: PageDiff, census: Census): Set<Block> {
  const changed = new Set<Block>([...diff.went, ...diff.came])
  const teasers = new Set<Block>()
  const { addedTitles, absentTitles } = census
  for (const [blocks, inThisVersion, inOtherVersion] of [
    [diff.before.blocks, absentTitles, addedTitles],
    [diff.after.blocks, addedTitles, absentTitles],
  ] as const) {
    const ownTitles = titlesOf(blocks)
    for (const [at, name] of blocks.entries()) {
      if (!census.titles.has(name.hash) || ownTitles.has(name.hash)) continue
      const isChanged = changed.has(name)
      if (!isChanged && !census.movingTitles.has(name.hash)) continue
      // This is a section that became a page of its own, or the reverse.
      if (name.kind === 'heading' && inOtherVersion.has(name.hash)) continue
      // A link in a sentence may be an author's, even on the night that its page appears.
      const cameWithPage = isChanged && name.kind !== 'mention' && inThisVersion.has(name.hash)
      const previous = blocks[at - 1]
      if (isChanged && previous?.kind === 'dated') teasers.add(previous)
      for (const block of blocks.slice(at + 1, at + 1 + TEASER_BLOCKS)) {
        if (block.kind === 'title' || block.kind === 'heading') break
        if (census.isRepeated(block) || (cameWithPage && block === blocks[at + 1]))
          teasers.add(block)
      }
    }
  }
  return teasers
}

/** Whether the page's opening changed, and looks shared only because teasers quote it. */
export function hasQuotedEdit({ before, after, went, came }: PageDiff, census: Census): boolean {
  const changed = new Set<Block>([...went, ...came].filter(({ kind }) => kind === 'text'))
  const isOpening = (block: Block, previous: Block[]): boolean =>
    previous.some((title) => title.kind === 'title' && census.isOnlyQuoted(block, title))
  return [before, after].some(({ blocks }) =>
    blocks.some((block, at) => changed.has(block) && isOpening(block, blocksBefore(blocks, at))),
  )
}

/** A line such as "This is the last post" passes from page to page, and trades places with a link. */
export function passedLines({ hunks }: PageDiff, census: Census): Block[] {
  const hasLink = (blocks: readonly Block[]): boolean =>
    blocks.some(({ kind }) => kind === 'link' || kind === 'mention')
  const isPassed = ({ kind, hash }: Block): boolean =>
    kind === 'text' && census.holders.of(hash) + census.went.of(hash) > 1
  return hunks
    .flatMap(({ went, came }) => [hasLink(came) ? went : [], hasLink(went) ? came : []])
    .flatMap((side) => (side.length === 1 ? side.filter(isPassed) : []))
}

function titlesOf(blocks: readonly Block[]): Set<number> {
  return new Set(blocks.flatMap(({ kind, hash }) => (kind === 'title' ? hash : [])))
}

/** Whether this is a tag page, an archive or the like, and its list changed. The list is its content. */
export function isListChanged(
  diff: PageDiff,
  census: Census,
  isCommon: (block: Block) => boolean,
): boolean {
  const isList = ({ blocks }: PageText): boolean => {
    const links = blocks.filter(({ kind }) => kind === 'link').length
    const texts = blocks.filter((block) => isProse(block, isCommon)).length
    if (texts === 0) return census.textlessPages * 2 < census.pages
    return links >= texts * LINKS_PER_TEXT && links >= census.linksPerPage * LINKS_OVER_AVERAGE
  }
  const pages = census.languages.get(diff.after.language) ?? 0
  const isOwnLink = ({ kind, hash }: Block): boolean =>
    kind === 'link' && census.linkChanges.of(hash) * 2 <= pages
  return [...diff.went, ...diff.came].some(isOwnLink) && isList(diff.before) && isList(diff.after)
}

function isProse(block: Block, isCommon: (block: Block) => boolean): boolean {
  const { kind } = block
  if (kind === 'text') return true
  return isPlain(block) && kind !== 'title' && kind !== 'heading' && !isCommon(block)
}
