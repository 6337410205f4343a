// The names of actions that more than one screen offers.
import { msg, str } from '@lit/localize'
import { formatCount, formatNumber } from './format.ts'

export const getPluginName = (): string => msg('Session Purge')

export const getDeleteLabel = (count: number): string =>
  count > 1 ? msg(str`Delete ${formatCount.sessions(count)}…`) : msg('Delete session…')

export const getTrashLabel = (count = 1): string =>
  count > 1 ? msg(str`Move ${formatCount.sessions(count)} to trash`) : msg('Move to trash')

export const getCleanUpLabel = (): string => msg('Clean up…')

export const describeSelection = (count: number): string => msg(str`${formatNumber(count)} selected`)
