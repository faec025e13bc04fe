package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/plan"
)

// A pair is one control in two releases of an app.
type pair struct {
	recording *trial
	newFile   string
	index     int
	// twin is true when the new page has another control of the same name.
	twin bool
}

// releases records steps on the saved pages of an app's old release. It replays each on the new release's page of the
// same name, once as it is and once with the control deleted. Controls are paired by an id, name attribute or address
// that is unique on both pages, and stage.js hides all three from darn.
func releases(ctx context.Context, driver browser.Driver, oldFolder, newFolder, app string) error {
	pairs, err := pairControls(ctx, driver, oldFolder, newFolder, app)
	if err != nil {
		return err
	}
	var recordings, replays []*trial
	for _, p := range pairs {
		recordings = append(recordings, p.recording)
	}
	if err := play(ctx, driver, recordings); err != nil {
		return err
	}
	kinds := map[*trial]string{}
	var deleted []string
	for _, p := range pairs {
		action, ok := p.recording.recorded()
		if !ok {
			continue
		}
		kept := &trial{file: p.newFile, query: disguised(p.index, 2), action: action}
		gone := &trial{file: p.newFile, query: disguised(p.index, 2), action: action}
		gone.query.Set("change", "remove")
		kinds[kept], kinds[gone] = appOf(p.newFile)+" kept", appOf(p.newFile)+" deleted"
		if p.twin {
			kinds[gone] += " beside a twin"
		}
		replays, deleted = append(replays, kept, gone), append(deleted, kinds[gone])
	}
	fmt.Printf("%d of %d paired controls could be named and used on the old page\n", len(replays)/2, len(pairs))
	if err := play(ctx, driver, replays); err != nil {
		return err
	}
	score(replays, func(t *trial) string { return kinds[t] }, deleted)
	return nil
}

// appOf returns "django" for django-3.html.
func appOf(file string) string {
	name := filepath.Base(file)
	return name[:max(strings.LastIndex(name, "-"), 0)]
}

func disguised(index, seed int) url.Values {
	return url.Values{"index": {strconv.Itoa(index)}, "disguise": {""}, "seed": {strconv.Itoa(seed)}}
}

// pairControls takes each control once, although an app repeats its header on every page.
func pairControls(ctx context.Context, driver browser.Driver, oldFolder, newFolder, app string) ([]pair, error) {
	files, _ := filepath.Glob(filepath.Join(oldFolder, app+"-*.html"))
	if len(files) == 0 {
		return nil, fmt.Errorf("%s has no page called %s-*.html", oldFolder, app)
	}
	var listings []*trial
	for _, file := range files {
		for _, folder := range []string{oldFolder, newFolder} {
			listings = append(listings, &trial{file: filepath.Join(folder, filepath.Base(file)), query: url.Values{"list": {""}}, action: plan.Action{Verb: plan.Wait}})
		}
	}
	if err := play(ctx, driver, listings); err != nil {
		return nil, err
	}
	var pairs []pair
	seen := map[string]bool{}
	for both := range slices.Chunk(listings, 2) {
		var controls [2][]control
		for i, listing := range both {
			if err := json.Unmarshal([]byte(listing.said), &controls[i]); err != nil {
				return nil, fmt.Errorf("%s: %w", listing.file, err)
			}
		}
		for _, old := range controls[0] {
			at := slices.IndexFunc(controls[1], func(now control) bool { return now.Mark == old.Mark })
			key := appOf(both[0].file) + old.Mark + old.Name
			if old.Mark == "" || at < 0 || !old.nameable() || seen[key] {
				continue
			}
			seen[key] = true
			now := controls[1][at]
			twin := slices.ContainsFunc(controls[1], func(other control) bool { return other.Index != now.Index && other.Name == now.Name })
			pairs = append(pairs, pair{&trial{file: both[0].file, query: disguised(old.Index, 1), action: old.action()}, both[1].file, now.Index, twin})
		}
	}
	return pairs, nil
}
