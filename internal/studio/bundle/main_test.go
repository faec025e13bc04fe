package main

import (
	"bytes"
	"os"
	"testing"
)

func TestCommittedBundleIsCurrent(t *testing.T) {
	files, err := build("..")
	if err != nil {
		t.Fatalf("%v\nrun npm ci in internal/inpage first", err)
	}
	for _, file := range files {
		committed, err := os.ReadFile(file.Path)
		if err != nil || !bytes.Equal(committed, file.Contents) {
			t.Errorf("%s is stale: run go generate ./internal/studio", file.Path)
		}
	}
}
