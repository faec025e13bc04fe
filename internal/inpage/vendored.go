package inpage

import _ "embed"

// Engine is the one script that every export carries: Script and Probe, and a watcher
// that tells them of requests and errors. src/protocol.ts says how to talk to it.
//
//go:embed dist/engine.js
var Engine string
