package app

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
)

// signature matches the start of each kind of report that darn writes.
var signature = regexp.MustCompile(`<meta name="generator" content="darn |<testsuites name="darn"|"agent": "darn"|^\{\s*"version": 1,\s*"score":`)

// signedWithin is how many bytes of a report are searched for the signature.
const signedWithin = 4096

// foreign reports whether path holds a file that darn did not write, and so must not replace. An empty file does
// not count.
func foreign(path string) bool {
	if info, err := os.Stat(path); err != nil || info.IsDir() || info.Size() == 0 {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return true
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, signedWithin))
	return !signature.Match(start)
}

// reportPlaces returns a report's two possible paths, such as reports/junit.xml and reports/darn-junit.xml. The
// second is used when another tool's file has the first.
func (a *Workspace) reportPlaces(name string) [2]string {
	return [2]string{filepath.Join(a.path(reportsDir), name), filepath.Join(a.path(reportsDir), "darn-"+name)}
}

// reportPath is where a report goes.
func (a *Workspace) reportPath(name string) string {
	places := a.reportPlaces(name)
	if foreign(places[0]) {
		return places[1]
	}
	return places[0]
}

// saveReport writes a report, and removes an earlier one of darn's that stands under the other name.
func (a *Workspace) saveReport(name string, data []byte, result *Result) error {
	path, places := a.reportPath(name), a.reportPlaces(name)
	if err := replaceReport(path, data); err != nil {
		return err
	}
	if path == places[0] {
		return removeReport(places[1])
	}
	if data != nil {
		result.note("%s is not darn's, so darn wrote %s.", filepath.Join(reportsDir, name), filepath.Join(reportsDir, filepath.Base(path)))
	}
	return nil
}
