// In your own project, import 'dsh-session-purge/elements/react'.
import '../lib/elements.js'
import { startTransition, Suspense, use, useState } from 'react'
import { createRoot } from 'react-dom/client'

async function fetchSessions() {
  const { result } = await (await fetch('/session-purge/list?scope=all')).json()
  return result.groups.flatMap((group) => group.sessions)
}

function SessionList({ sessionsPromise }) {
  return (
    <ul>
      {use(sessionsPromise).map(({ sessionId, title }) => (
        <li key={sessionId} data-session-id={sessionId} tabIndex={0}>
          {title ?? sessionId}
        </li>
      ))}
    </ul>
  )
}

function App() {
  const [sessionsPromise, setSessionsPromise] = useState(fetchSessions)
  // A transition keeps the current rows mounted, and the focus on them, while the new list loads.
  const reloadSessions = () => startTransition(() => setSessionsPromise(fetchSessions()))

  return (
    <>
      <h1>Right-click a session</h1>
      <Suspense fallback={<p>Loading…</p>}>
        <SessionList sessionsPromise={sessionsPromise} />
      </Suspense>
      <session-purge-menu for="confirm" />
      <session-purge-confirm id="confirm" endpoint="/session-purge" no-trash onsession-purge-done={reloadSessions} />
    </>
  )
}

createRoot(document.getElementById('root')).render(<App />)
