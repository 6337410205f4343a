# The missing peer, dsh-invariants, is only for entry points that the tests don't import.
autoInstallPeers: false
# Without these, the transitive packages resolve to 0.1.5-rc.3.
overrides:
  '@deepseek-ai/dsh-brand': 0.1.5-rc.2
  '@deepseek-ai/dsh-llm': 0.1.5-rc.2
  '@deepseek-ai/dsh-session-format-catalog': 0.1.5-rc.2
  '@deepseek-ai/dsh-session-format-v0-to-v1': 0.1.5-rc.2
  '@deepseek-ai/dsh-session-format-v1-to-v2': 0.1.5-rc.2
  '@deepseek-ai/dsh-session-format-v2-to-v3': 0.1.5-rc.2
  '@deepseek-ai/dsh-session-format': 0.1.5-rc.2
  '@deepseek-ai/dsh-timeout': 0.1.5-rc.2
  '@deepseek-ai/dsh-typert-protocol': 0.1.5-rc.2
  '@deepseek-ai/dsh-util-crypto': 0.1.5-rc.2
  '@deepseek-ai/dsh-util-values': 0.1.5-rc.2
allowBuilds:
  koffi: false
