// Package inpage holds the script that runs in the page under test, and the types
// that its functions take and return.
package inpage

import _ "embed"

//go:generate go run ./bundle

// Script defines the global "darn". A back end evaluates it in every frame, in a
// world of its own if it can.
//
//go:embed dist/darn.js
var Script string

// Probe runs in the page's own world before the page's scripts, where a back end
// can arrange that. It tells Script of pending timers and of click listeners.
//
//go:embed dist/probe.js
var Probe string
