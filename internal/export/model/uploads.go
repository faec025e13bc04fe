package model

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// uploads copies files into the project, so that it runs wherever it is moved.
func (t *testBuilder) uploads(template string) Text {
	var paths []string
	for line := range strings.Lines(t.constant(template, 0)) {
		source := strings.TrimSpace(line)
		if source == "" {
			continue
		}
		if !filepath.IsAbs(source) {
			source = filepath.Join(filepath.Dir(t.spec.Path), source)
		}
		if t.uploaded[source] == "" {
			data, err := os.ReadFile(source)
			if err != nil {
				t.fail("%v", err)
			}
			// The app sees the file's name, so a second file of the same name goes into a subfolder and is not renamed.
			target := path.Join("data", t.feature.Name, filepath.Base(source))
			for n := 2; slices.Contains(t.feature.Uploads, target); n++ {
				target = path.Join("data", t.feature.Name, strconv.Itoa(n), filepath.Base(source))
			}
			t.uploaded[source], t.Uploads[target], t.feature.Uploads = target, data, append(t.feature.Uploads, target)
		}
		paths = append(paths, t.uploaded[source])
	}
	if len(paths) == 0 {
		t.fail("it names no file")
	}
	return Literal(strings.Join(paths, "\n"))
}
