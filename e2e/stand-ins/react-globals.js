// The React 19 that DSH 0.2.3 supplies to its plugins, as globals for later-page.html.
import * as React from 'react'
import * as ReactDOM from 'react-dom/client'

Object.assign(window, { React, ReactDOM })
