package pictures

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/plan"
)

// Folder is where, among the reports, pictures that did not match are kept.
const Folder = "pictures"

const offerFormat = 1

// storedOffer is a picture that waits for approval. There is at most one for each baseline. Its paths
// start at its own folder, so that the reports of a CI run can be approved in another checkout.
type storedOffer struct {
	Format int `json:"format"`
	plan.Picture
	// Replaces is the digest of the baseline that the picture was compared with.
	Replaces string `json:"replaces,omitempty"`
}

func digestOf(data []byte) string {
	if data == nil {
		return ""
	}
	return fmt.Sprintf("%x", sha256.Sum256(data))
}

// fromFolder makes a path relative to the report's folder of pictures.
func fromFolder(reportDir, path string) string {
	folder, _ := filepath.Abs(filepath.Join(reportDir, Folder)) // If either fails, so does Rel.
	path, _ = filepath.Abs(path)
	relative, err := filepath.Rel(folder, path)
	if err != nil {
		return path
	}
	return filepath.ToSlash(relative)
}

func offerPath(reportDir, baseline string) string {
	return filepath.Join(reportDir, Folder, digestOf([]byte(fromFolder(reportDir, baseline)))[:16]+".json")
}

// offer saves a picture as waiting for darn approve.
func offer(reportDir string, picture plan.Picture, baseline []byte, redact func(string) string) error {
	stored := storedOffer{Format: offerFormat, Replaces: digestOf(baseline), Picture: plan.Picture{Name: redact(picture.Name), Baseline: fromFolder(reportDir, picture.Baseline)}}
	for from, to := range map[*string]*string{&picture.Before: &stored.Before, &picture.After: &stored.After, &picture.Difference: &stored.Difference} {
		if *from != "" {
			*to = filepath.Base(*from)
		}
	}
	for _, change := range picture.Changes {
		stored.Changes = append(stored.Changes, redact(change))
	}
	data, _ := json.MarshalIndent(stored, "", "  ") // strings and numbers always encode
	return disk.WriteUnsynced(offerPath(reportDir, picture.Baseline), data, 0o644)
}

func readOffer(path string) (storedOffer, error) {
	var stored storedOffer
	data, err := os.ReadFile(path)
	if err != nil {
		return stored, err
	}
	switch err := json.Unmarshal(data, &stored); {
	case stored.Format > offerFormat:
		return stored, &plan.InputError{File: path, Message: fmt.Sprintf("it has format %d, and this darn knows only %d", stored.Format, offerFormat)}
	case err != nil || stored.After == "" || filepath.Ext(stored.Baseline) != ".png" || !strings.HasSuffix(filepath.Dir(stored.Baseline), plan.PicturesSuffix):
		return stored, &plan.InputError{File: path, Message: "it does not describe a picture and its baseline", Hint: "Delete it, and run the spec again."}
	}
	folder := filepath.Dir(path)
	stored.Baseline = filepath.Join(folder, filepath.FromSlash(stored.Baseline))
	for _, name := range []*string{&stored.Before, &stored.After, &stored.Difference} {
		if *name != "" {
			*name = filepath.Join(folder, filepath.Base(*name))
		}
	}
	return stored, nil
}

// Waiting lists the pictures that wait for approval, in the order of their baselines.
func Waiting(reportDir string) ([]plan.Picture, error) {
	entries, err := os.ReadDir(filepath.Join(reportDir, Folder))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var all []plan.Picture
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".json" {
			continue
		}
		stored, err := readOffer(filepath.Join(reportDir, Folder, entry.Name()))
		if err != nil {
			return nil, err
		}
		all = append(all, stored.Picture)
	}
	slices.SortFunc(all, func(a, b plan.Picture) int { return cmp.Compare(a.Baseline, b.Baseline) })
	return all, nil
}

// Approve replaces a baseline with the picture that is waiting for it. It refuses if the baseline has changed since the
// two were compared.
func Approve(reportDir, baseline string) error {
	path := offerPath(reportDir, baseline)
	stored, err := readOffer(path)
	if errors.Is(err, fs.ErrNotExist) {
		return &plan.InputError{File: baseline, Message: "no picture waits to replace it"}
	} else if err != nil {
		return err
	}
	again := "Run its spec again, to see how the page differs from it."
	current, err := os.ReadFile(baseline)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if digestOf(current) != stored.Replaces {
		return &plan.InputError{File: baseline, Message: "it has changed since the picture was compared with it", Hint: again}
	}
	png, err := os.ReadFile(stored.After)
	if err != nil || !bytes.HasPrefix(png, []byte("\x89PNG")) {
		return &plan.InputError{File: baseline, Message: "its new picture, " + stored.After + ", cannot be read", Hint: again}
	}
	if err := disk.Write(baseline, png, 0o644); err != nil {
		return err
	}
	return os.Remove(path)
}

// Decline withdraws the picture that waits for a baseline.
func Decline(reportDir, baseline string) error { return os.Remove(offerPath(reportDir, baseline)) }
