package inpage

import _ "embed"

// Clock gives a document a date and timers that a test can move. It runs in the page's own world,
// after Probe, and only in a scenario that has a step about the clock.
//
//go:embed dist/clock.js
var Clock string

// OwnCode is the source of a JavaScript function that runs a user's script in the page's own world. It returns JSON
// with a value or an error.
//
//go:embed own-code.js
var OwnCode string
