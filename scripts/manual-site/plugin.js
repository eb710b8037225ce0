// A TypeDoc plugin that makes one site of the manual and the API reference. The Markdown files
// need no front matter and no special links, so they read the same in the repository.
import { CommentTag, Converter, IndexEvent, JSX, ReflectionKind } from 'typedoc'
import { lineBefore, linkGuidesAndReference } from './cross-links.js'
import { addLinkedFiles } from './linked-files.js'

const REFERENCE = 'API reference'

export function load({ converter, renderer }) {
  converter.on(Converter.EVENT_CREATE_DOCUMENT, (_, page) => {
    page.content = page.content.map(withPlainHeadings)
    page.name = /^# (.*)/.exec(page.content[0]?.text ?? '')?.[1] ?? page.name
    page.frontmatter.group = 'Guides'
  })
  converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => {
    linkGuidesAndReference(project)
    addLinkedFiles(project, converter)
    for (const module of project.getChildrenByKind(ReflectionKind.Module))
      module.comment?.blockTags.push(new CommentTag('@group', [{ kind: 'text', text: REFERENCE }]))
  })
  renderer.on(IndexEvent.PREPARE_INDEX, indexTopics)
  renderer.hooks.on('sidebar.begin', ({ relativeURL }) =>
    JSX.createElement(
      'a',
      { class: 'reference-link', href: `${relativeURL('modules.html')}#api-reference` },
      REFERENCE,
    ),
  )
}

/** TypeDoc leaves code out of a heading's anchor and out of the page's menu. */
function withPlainHeadings(part, index, parts) {
  if (part.kind !== 'code' || !lineBefore(parts, index).startsWith('#')) return part
  return { kind: 'text', text: part.text.slice(1, -1).replace(/[<*_[]/g, '\\$&') }
}

/** Ranks a guide higher for its opening, its headings, and the terms that its tables define. */
function indexTopics({ searchResults, searchFields, searchFieldWeights }) {
  Object.assign(searchFieldWeights, { opening: 6, topics: 4, codes: 20 })
  searchResults.forEach((page, index) => {
    if (!page.isDocument() || page.frontmatter.group !== 'Guides') return
    const text = page.content.map((part) => part.text).join('')
    searchFields[index].opening = text.split('\n## ')[0]
    // The search splits a problem code into common words, so it needs a field of its own.
    searchFields[index].codes = text.match(/(?<=^\| `)[a-z]+(?:-[a-z\d]+)+(?=`)/gm)?.join(' ')
    searchFields[index].topics = text.match(/(?<=^#+ ).*|(?<=^\| `)[^`]+/gm)?.join(' ')
  })
}
