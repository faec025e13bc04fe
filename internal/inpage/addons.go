package inpage

import (
	"embed"
	"fmt"
)

//go:embed dist/axe.js dist/pictures.js dist/snapshot.js
var addOns embed.FS

// Notices holds the licences of the libraries in the scripts.
//
//go:embed dist/NOTICES.txt
var Notices string

// AddOn returns the script of a library that only some checks need. A Look says when a frame lacks one.
func AddOn(name string) (string, error) {
	source, err := addOns.ReadFile("dist/" + name + ".js")
	if err != nil {
		return "", fmt.Errorf("the page script has no add-on called %q", name)
	}
	return string(source), nil
}
