package html

import (
	"bytes"
	"encoding/base64"
)

// traceBudget is the most bytes of traces in a page.
const traceBudget = 30 << 20

// attachTraces reads the traces into the page, in the order of the scenarios, and reports whether it holds any.
func attachTraces(scenarios []scenario, read func(string) ([]byte, error)) (attached bool) {
	room := traceBudget
	for i := range scenarios {
		s := &scenarios[i]
		if s.Trace == "" || read == nil {
			continue
		}
		if data, err := read(s.Trace); err == nil && bytes.HasPrefix(data, []byte("\x1f\x8b")) && len(data) <= room {
			s.Packed, room, attached = base64.StdEncoding.EncodeToString(data), room-len(data), true
		}
	}
	return attached
}
