package conformance_test

import (
	"flag"
	"fmt"
	"path/filepath"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"
)

const galleryDir = "testdata/gallery"

var gallery = flag.Int("gallery", 0, "run every `n`th scenario of the gallery of real libraries, in place of the cases")

// staged takes a sample of the gallery's scenarios, and makes the page of each from its scene, such as mui/slider.
func staged(all []*pageCase) (sample []*pageCase) {
	bundles := map[string]func() (map[string]route, error){}
	for i := 0; i < len(all); i += *gallery {
		c := all[i]
		library, scene, _ := strings.Cut(c.Scene, "/")
		if bundles[library] == nil {
			bundles[library] = sync.OnceValues(func() (map[string]route, error) { return bundle(library) })
		}
		c.Page = fmt.Sprintf(`<link rel="stylesheet" href="/scenes.css"><body><script src="/scenes.js" data-scene=%q></script>`, scene)
		// On a busy machine a large library needs many seconds to start.
		c.Flags = []string{"--timeout", longTimeout.String()}
		if c.Expect.Green() {
			c.Flags[1] = (3 * longTimeout).String()
		}
		// Bundling is slow, so it waits until a scenario of the library is run.
		c.darn = sync.OnceValue(func() (result outcome) {
			if c.Routes, result.problem = bundles[library](); result.problem != nil {
				return result
			}
			return c.runDarn()
		})
		sample = append(sample, c)
	}
	return sample
}

// bundle returns the script and the styles of a library's scenes, by their paths on the site.
func bundle(library string) (map[string]route, error) {
	result := api.Build(api.BuildOptions{
		EntryPoints: []string{"./" + galleryDir + "/" + library}, Outfile: "scenes.js",
		Bundle: true, MinifyWhitespace: true, MinifySyntax: true, MinifyIdentifiers: true, JSX: api.JSXAutomatic,
		Loader: map[string]api.Loader{".png": api.LoaderDataURL, ".ttf": api.LoaderDataURL},
	})
	if len(result.Errors) > 0 {
		return nil, fmt.Errorf("the gallery needs `scripts/need gallery`: %s", api.FormatMessages(result.Errors, api.FormatMessagesOptions{Kind: api.ErrorMessage}))
	}
	routes := map[string]route{"/scenes.css": {}}
	for _, file := range result.OutputFiles {
		routes["/"+filepath.Base(file.Path)] = route{Body: string(file.Contents)}
	}
	return routes, nil
}
