import { html } from 'lit'

export const ICON_PATHS = {
  trash: 'M2 4h12M6 4V2h4v2M3.5 4l.7 10h7.6l.7-10M6.5 7v4.5M9.5 7v4.5',
  delete: 'M5.3 1.5h5.4l3.8 3.8v5.4l-3.8 3.8H5.3l-3.8-3.8V5.3zM5.7 5.7l4.6 4.6M10.3 5.7l-4.6 4.6',
  manager: 'M2.5 4h1M6 4h7.5M2.5 8h1M6 8h7.5M2.5 12h1M6 12h7.5',
}

const renderIcon = (path: string) =>
  html`<svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d=${path} /></svg>`

export const icons = {
  trash: renderIcon(ICON_PATHS.trash),
  delete: renderIcon(ICON_PATHS.delete),
  manager: renderIcon(ICON_PATHS.manager),
  close: renderIcon('M3.5 3.5l9 9M12.5 3.5l-9 9'),
  refresh: renderIcon('M13.5 2.5v3h-3M13.2 5.5A5.7 5.7 0 1 0 13.7 8.5'),
  previous: renderIcon('M10 3.5L5.5 8l4.5 4.5'),
  next: renderIcon('M6 3.5L10.5 8 6 12.5'),
}
