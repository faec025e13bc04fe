package meaning

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"go.yaml.in/yaml/v4"

	"github.com/darn/darn/internal/project/syntax"
)

// entry is a value in a file of settings, under its section and its key.
type entry struct {
	keys  []string
	value string
}

var (
	iniLine    = regexp.MustCompile(`^\s*(?:\[([^\]]+)\]|(?:export +)?([\w.-]+)\s*[=:]\s*(.*?))\s*$`)
	quoted     = regexp.MustCompile(`^(?:"(.*)"|'(.*)')$`)
	separators = strings.NewReplacer("_", "", "-", "", ".", "")
)

func normalised(key string) string { return strings.ToLower(separators.Replace(key)) }

// HoldsSettings reports whether a file is of a kind that Store reads.
func HoldsSettings(name string) bool {
	return slices.Contains(strings.Fields(".env .properties .ini .cfg .behaverc .json .yaml .yml .toml"), path.Ext(name))
}

// Store takes in a file of settings. One that cannot be parsed holds none.
func (p *Program) Store(name, text string) {
	var data any
	switch path.Ext(name) {
	case ".json", ".yaml", ".yml":
		_ = yaml.Unmarshal([]byte(text), &data)
	case ".toml":
		_ = toml.Unmarshal([]byte(text), &data)
	default:
		section := ""
		for line := range strings.Lines(text) {
			if found := iniLine.FindStringSubmatch(line); found != nil && found[1] != "" {
				section = found[1]
			} else if found != nil {
				value := strings.ReplaceAll(found[3], `\:`, ":")
				if path.Ext(name) == ".env" {
					value = quoted.ReplaceAllString(value, "$1$2")
				}
				p.entries = append(p.entries, entry{[]string{normalised(section), normalised(found[2])}, value})
			}
		}
	}
	p.flatten(nil, data)
}

func (p *Program) flatten(keys []string, data any) {
	switch data := data.(type) {
	case map[string]any:
		for key, inner := range data {
			p.flatten(append(slices.Clip(keys), normalised(key)), inner)
		}
	case string, int, int64:
		if len(keys) > 0 {
			p.entries = append(p.entries, entry{keys, fmt.Sprint(data)})
		}
	}
}

// stored looks a setting up by its keys, outermost first. The last key must match, and the entries that match most
// of the others win. It reports false if there are none, or they disagree.
func (p *Program) stored(keys []string) (string, bool) {
	if len(keys) == 0 {
		return "", false
	}
	key := keys[len(keys)-1]
	if p.Env != nil && key == strings.ToUpper(key) {
		if value, set := p.Env(key); set {
			return value, true
		}
	}
	var values []string
	most := 0
	for _, e := range p.entries {
		shared := len(slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return !slices.Contains(e.keys, normalised(key)) }))
		switch {
		case e.keys[len(e.keys)-1] != normalised(key) || shared < most:
		case shared > most:
			values, most = []string{e.value}, shared
		default:
			values = append(values, e.value)
		}
	}
	if len(slices.Compact(values)) != 1 {
		return "", false
	}
	return values[0], true
}

// option returns the default that a conftest.py gives one of pytest's options, or nil.
func (m *interpreter) option(name string) (found value) {
	for _, file := range m.Files {
		if path.Base(file.Path) != "conftest.py" {
			continue
		}
		syntax.Walk(file.Body, nil, func(node *syntax.Node, _ *syntax.Decl) {
			adds := node.Kind == syntax.Call && (node.LastName() == "addoption" || node.LastName() == "addini")
			if adds && len(node.Kids) > 1 && normalised(node.Kids[1].Text) == normalised(name) && node.Option("default") != nil {
				found = m.eval(node.Option("default"), &scope{file: file})
			}
		})
	}
	return found
}
