package robot

import (
	"bytes"
	"crypto/sha256"
	"fmt"
)

const signature = "\n# Checksum, by which darn knows whether it may replace this file: "

// Sign ends a file with a checksum of its content.
func Sign(text []byte) []byte {
	sum := sha256.Sum256(text)
	return fmt.Appendf(bytes.Clone(text), "%s%x\n", signature, sum[:6])
}

// Untouched reports whether a file is as Sign left it, but for the line endings of a checkout.
func Untouched(file []byte) bool {
	file = bytes.ReplaceAll(file, []byte("\r\n"), []byte("\n"))
	text, _, _ := bytes.Cut(file, []byte(signature))
	return bytes.Equal(Sign(text), file)
}
