package conformance_test

import (
	"flag"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

const galleryDir = "testdata/gallery"

var gallery = flag.Int("gallery", 0, "run every `n`th scenario of the gallery of real libraries, in place of the cases")

// staged takes a sample of the gallery's scenarios, and makes the page of each from its scene, such as mui/slider.
func staged(all []*pageCase) (sample []*pageCase, err error) {
	bundles := map[string]map[string]route{}
	for i := 0; i < len(all); i += *gallery {
		c := all[i]
		library, scene, _ := strings.Cut(c.Scene, "/")
		if bundles[library] == nil {
			if bundles[library], err = bundle(library); err != nil {
				return nil, err
			}
		}
		c.Routes = bundles[library]
		c.Page = fmt.Sprintf(`<link rel="stylesheet" href="/scenes.css"><body><script src="/scenes.js" data-scene=%q></script>`, scene)
		sample = append(sample, c)
	}
	return sample, nil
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
