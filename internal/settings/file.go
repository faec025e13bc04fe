package settings

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/plan"
)

// version is the format of darn.toml. A file that states none is taken as this one.
const version = 1

// largestFile is the size of the largest darn.toml or .env that is read.
const largestFile = 1 << 20

// readText reads a file that need not exist.
func readText(path string) (disk.Text, error) {
	text, err := disk.ReadText(path, largestFile)
	var unreadable *disk.TextError
	switch {
	case err == nil, errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		return text, nil
	case errors.As(err, &unreadable):
		return text, &plan.InputError{File: path, Line: unreadable.Line, Message: unreadable.Cause}
	}
	return text, &plan.InputError{Message: err.Error()}
}

func (s *Settings) readFile(path string) error {
	text, err := readText(path)
	if err != nil {
		return err
	}
	return s.parse(path, tidyTOML(text.String()))
}

func (s *Settings) parse(path, text string) error {
	var table map[string]any
	if err := toml.Unmarshal([]byte(text), &table); err != nil {
		problem := &plan.InputError{File: path, Message: strings.TrimPrefix(err.Error(), "toml: "), Hint: `Each line is a key and a value, such as url = "http://localhost:8000".`}
		var decode *toml.DecodeError
		if errors.As(err, &decode) {
			problem.Line, _ = decode.Position()
		}
		return problem
	}
	lines := keyLines(text)
	fail := func(name string, err error) error {
		problem := &plan.InputError{File: path, Line: lines[name], Message: err.Error()}
		if errors.Is(err, errUnknown) {
			problem.Hint = suggest(name)
		}
		return problem
	}
	if stated, ok := table["version"]; ok && stated != int64(version) {
		if n, isNumber := stated.(int64); isNumber && n > version {
			return fail("version", fmt.Errorf("these settings have format %d and this darn reads format %d: upgrade darn", n, version))
		}
		return fail("version", fmt.Errorf("version must be %d", version))
	}
	delete(table, "version")
	if table["url"] != nil && table[urlAlias] != nil {
		return fail(urlAlias, errors.New("url and base_url are the same setting: keep one"))
	}
	for _, name := range slices.SortedFunc(maps.Keys(table), func(a, b string) int { return lines[a] - lines[b] }) {
		if at, err := s.take(name, table[name], path); err != nil {
			if lines[at] == 0 {
				at = name
			}
			return fail(at, err)
		}
	}
	return nil
}

var errUnknown = errors.New("is not a setting")

// take applies one top-level entry. On an error it returns the key at fault.
func (s *Settings) take(name string, value any, path string) (string, error) {
	if name == "accounts" {
		return s.takeAccounts(value, path)
	}
	if set, ok := map[string]func(name, value, source string) error{"vars": s.SetVar, "headers": s.SetHeader}[name]; ok {
		entries, ok := value.(map[string]any)
		if !ok {
			return name, fmt.Errorf("%s must be a table: write [%[1]s], and its entries below", name)
		}
		for _, entry := range slices.Sorted(maps.Keys(entries)) {
			switch entries[entry].(type) {
			case string, int64, bool:
			default:
				return name + "." + entry, fmt.Errorf("%s.%s must be %s", name, entry, textKind)
			}
			if err := set(entry, fmt.Sprint(entries[entry]), path); err != nil {
				return name + "." + entry, err
			}
		}
		return "", nil
	}
	key, known := lookup(name)
	if !known {
		return name, fmt.Errorf("%q %w", name, errUnknown)
	}
	if !key.kind.takes(value) {
		return name, fmt.Errorf("%s must be %s", name, key.kind)
	}
	if err := s.set(name, fmt.Sprint(value), path); err != nil {
		return name, fmt.Errorf("%s %w", name, err)
	}
	return "", nil
}

func (k kind) takes(value any) bool {
	switch value.(type) {
	case string:
		return k == textKind || k == durationKind
	case int64:
		return k == numberKind || k == durationKind
	case float64:
		return k == durationKind
	case bool:
		return k == switchKind
	}
	return false
}

// keyLines finds the line of each dotted key, which decoding forgets.
func keyLines(text string) map[string]int {
	lines := map[string]int{}
	var parser unstable.Parser
	parser.Reset([]byte(text))
	var table []string
	for parser.NextExpression() {
		node := parser.Expression()
		var path []string
		if node.Kind == unstable.KeyValue {
			path = slices.Clone(table)
		}
		for part := node.Key(); part.Next(); {
			path = append(path, string(part.Node().Data))
			if name := strings.Join(path, "."); lines[name] == 0 {
				lines[name] = parser.Shape(part.Node().Raw).Start.Line
			}
		}
		if node.Kind != unstable.KeyValue {
			table = path
		}
	}
	return lines
}

var separators = regexp.MustCompile(`[^a-z]`)

func suggest(unknown string) string {
	plain := func(name string) string { return separators.ReplaceAllString(strings.ToLower(name), "") }
	names := []string{"vars", "headers", "accounts"}
	for _, key := range keys {
		names = append(names, key.name)
	}
	best := slices.MinFunc(names, func(a, b string) int { return distance(plain(unknown), plain(a)) - distance(plain(unknown), plain(b)) })
	if distance(plain(unknown), plain(best)) <= 2 {
		return fmt.Sprintf("Did you mean %s?", best)
	}
	return "`darn config --show` lists the settings. Values of your own go under [vars]."
}

// distance counts the edits between two ASCII words.
func distance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
