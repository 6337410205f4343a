- insert:
    - id: session-purge
      name: dsh-session-purge
