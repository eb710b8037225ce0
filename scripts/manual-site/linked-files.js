import { readFileSync } from 'node:fs'
import { extname, relative } from 'node:path'
import { MinimalSourceFile } from 'typedoc'

/** Gives each file that the manual links to a page of its own. A browser would show it raw. */
export function addLinkedFiles(project, converter) {
  // A page that is added may link to more files.
  for (let path; (path = project.files.getMediaPaths().find((other) => !other.endsWith('.png')));) {
    const name = relative('', path)
    converter.addDocument(project, new MinimalSourceFile(markdownOf(path, name), path), name)
    Object.assign(project.documents.at(-1), { name, frontmatter: { group: 'Files' } })
  }
}

function markdownOf(path, name) {
  const text = readFileSync(path, 'utf8')
  const ending = extname(path).slice(1)
  if (ending === 'md') return text
  const language = /^(?:[cm]?[jt]sx?)$/.test(ending)
    ? 'ts'
    : /^(?:json|ya?ml|xml)$/.test(ending)
      ? ending
      : 'text'
  return `# ${name}\n\n\`\`\`\`${language}\n${text}\`\`\`\`\n`
}
