- insert:
    - id: session-purge-examples
      name: dsh-session-purge-examples
    - id: session-purge-examples-prompt-history
      name: dsh-session-purge-examples/prompt-history
