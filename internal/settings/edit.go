package settings

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/plan"
)

// Edit changes keys in a settings file and leaves the rest as the user wrote it,
// comments included. An empty value removes its key. Nothing is written unless
// the result is valid.
func Edit(path string, changes map[string]string) error {
	changes = withInherited(path, changes)
	before, err := readText(path)
	if err != nil {
		return err
	}
	text := tidyTOML(before.String())
	if strings.TrimSpace(text) == "" {
		text = fmt.Sprintf("version = %d\n", version)
	}
	if !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	for _, key := range keys {
		if value, changed := changes[key.name]; changed {
			text = editKey(text, key, value)
		}
	}
	if err := empty().parse(path, text); err != nil {
		return err
	}
	data, err := before.Apply(disk.Edit{End: len(before.String()), Text: text})
	if err != nil {
		return err
	}
	return disk.Write(path, data, 0o644)
}

var (
	tomlEntry   = regexp.MustCompile(`^([^=]*=[ \t]*)("""[\s\S]*?"""|'''[\s\S]*?'''|"(?:[^"\\]|\\.)*"|'[^']*'|[^\s#]*)([^\n]*\n)`)
	tableHeader = regexp.MustCompile(`(?m)(?:^[ \t]*\n)*(?:^[ \t]*#.*\n)*^[ \t]*\[[^\]\n]*\][ \t]*(?:#.*)?$`)
)

func editKey(text string, key key, value string) string {
	literal := value
	if key.kind == textKind || key.kind == durationKind {
		literal = strconv.Quote(value)
	}
	lines := keyLines(text)
	line := lines[key.name]
	if key.name == "url" {
		line = max(line, lines[urlAlias])
	}
	if line == 0 {
		if value == "" {
			return text
		}
		// A key after a table's header would belong to that table.
		at := len(text)
		if header := tableHeader.FindStringIndex(text); header != nil {
			at = header[0]
		}
		return text[:at] + key.name + " = " + literal + "\n" + text[at:]
	}
	head := strings.Join(strings.SplitAfter(text, "\n")[:line-1], "")
	entry := tomlEntry.FindStringSubmatch(text[len(head):])
	if entry == nil {
		return text
	}
	tail := text[len(head)+len(entry[0]):]
	if value != "" {
		return head + entry[1] + literal + entry[3] + tail
	}
	return head + strings.TrimLeft(entry[3], " \t\n") + tail
}

// AddEnv adds variables to the .env in dir, which only its owner may then read.
// It refuses to change the value of one that is there.
func AddEnv(dir string, add Env) error {
	path := filepath.Join(dir, EnvFile)
	file, err := readText(path)
	if err != nil {
		return err
	}
	text := file.String()
	present, err := parseEnv(path, text)
	if err != nil {
		return err
	}
	var added string
	for _, name := range slices.Sorted(maps.Keys(add)) {
		if old, ok := present[name]; !ok {
			added += EnvLine(name, add[name]) + "\n"
		} else if old != add[name] {
			return &plan.InputError{File: path, Message: name + " already has another value"}
		}
	}
	if added == "" {
		return nil
	}
	if text != "" && !strings.HasSuffix(text, "\n") {
		added = "\n" + added
	}
	data, err := file.Apply(disk.Edit{Start: len(text), End: len(text), Text: added})
	if err != nil {
		return err
	}
	// Write keeps the permissions that it finds, so they are narrowed first.
	if err := os.Chmod(path, 0o600); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return disk.Write(path, data, 0o600)
}
