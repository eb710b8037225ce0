// A TypeDoc plugin that makes one site of the manual and the API reference. The Markdown files
// need no front matter and no special links, so they read the same in the repository.
import { CommentTag, Converter, IndexEvent, JSX, ReflectionKind } from 'typedoc'
import { linkGuidesAndReference } from './cross-links.js'
import { addLinkedFiles } from './linked-files.js'

const REFERENCE = 'API reference'

export function load({ converter, renderer }) {
  converter.on(Converter.EVENT_CREATE_DOCUMENT, (_, page) => {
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

/** Ranks a guide higher for the words in its headings, and for the terms that its tables define. */
function indexTopics({ searchResults, searchFields, searchFieldWeights }) {
  searchFieldWeights.topics = 8
  searchResults.forEach((page, index) => {
    if (!page.isDocument() || page.frontmatter.group !== 'Guides') return
    const text = page.content.map((part) => part.text).join('')
    searchFields[index].topics = text.match(/(?<=^#+ ).*|(?<=^\| `)[^`]+/gm)?.join(' ')
  })
}
