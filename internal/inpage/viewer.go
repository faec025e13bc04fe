package inpage

import _ "embed"

// TraceViewer is the script with which the HTML report shows the snapshots that the page script took.
//
//go:embed dist/viewer.js
var TraceViewer string
