// A DSH browser plugin that adds its own button, and borrows the dialog through `ctx.sessionPurge`.
window.__ModuleLoader__.load({
  id: 'dsh-session-purge-examples',
  factory(require) {
    const { createElement } = require('react')

    function addButton(ctx) {
      const deleteNewest = () => {
        const sessions = Object.values(ctx.sessions.list.getSnapshot().byId)
        const [newest] = sessions
          .filter(({ blank, origin }) => !blank && !origin)
          .toSorted((a, b) => b.updatedAt - a.updatedAt)
        if (newest)
          ctx.sessionPurge
            .confirm([newest.id])
            .then((result) => console.log(result?.outcomes[0].outcome ?? 'cancelled'))
      }
      const style = { position: 'absolute', right: 16, bottom: 16 }
      const Button = () => createElement('button', { style, onClick: deleteNewest }, 'Delete the newest session')
      ctx.slots.inject('shell.overlay', () => ctx.slots.register({ name: 'shell.overlay', id: 'example' }, Button))
    }

    // Injected here, not at the top level, so that DSH still starts without dsh-session-purge.
    return { apply: (ctx) => void ctx.inject(['slots', 'sessions', 'sessionPurge'], addButton) }
  },
})
