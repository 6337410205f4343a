const isPublic = ({ privacy = 'public' }) => privacy === 'public'

/** Describes the one module that users load, not the files that it is built from. */
const asBundled = {
  name: 'as-bundled',
  packageLinkPhase({ customElementsManifest: manifest }) {
    const declarations = manifest.modules
      .flatMap((module) => module.declarations)
      .filter(({ tagName }) => tagName)
      .toSorted((a, b) => a.tagName.localeCompare(b.tagName, 'en'))
    for (const element of declarations) element.members = element.members.filter(isPublic)
    const exports = declarations.map(({ name, tagName }) => ({
      kind: 'custom-element-definition',
      name: tagName,
      declaration: { name },
    }))
    manifest.modules = [{ kind: 'javascript-module', path: 'lib/elements.js', declarations, exports }]
  },
}

export default {
  globs: ['src/components/{menu/menu,confirm/confirm,manager/manager,window/window}.ts'],
  litelement: true,
  packagejson: false,
  plugins: [asBundled],
}
