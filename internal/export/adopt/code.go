package adopt

import (
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/project/conventions"
	"github.com/darn/darn/internal/project/source"
)

// name matches a Python identifier.
const name = `[\pL\pM\pN_]+`

// rewrite replaces the matches of a pattern in Python code, and never in its strings or comments.
func rewrite(code string, pattern *regexp.Regexp, with func(groups []string) string) string {
	var out strings.Builder
	at := 0
	for _, match := range pattern.FindAllStringSubmatchIndex(source.Skeleton(code), -1) {
		groups := make([]string, len(match)/2)
		for i := range groups {
			if match[2*i] >= 0 {
				groups[i] = code[match[2*i]:match[2*i+1]]
			}
		}
		out.WriteString(code[at:match[0]] + with(groups))
		at = match[1]
	}
	return out.String() + code[at:]
}

func replace(code string, pattern *regexp.Regexp, with string) string {
	return rewrite(code, pattern, func([]string) string { return with })
}

// mentions reports whether code uses a name of its module.
func mentions(code, word string) bool {
	return regexp.MustCompile(`(?:^|[^\pL\pM\pN_.])` + regexp.QuoteMeta(word) + `(?:$|[^\pL\pM\pN_=])`).MatchString(source.Skeleton(code))
}

func outline(code string) *conventions.Module {
	text, _ := disk.Decode("", []byte(code)) // Generated code is UTF-8 with no zero byte.
	return conventions.Outline("", text)
}

var indentation = regexp.MustCompile(`(?m)^(?:    )+`)

// reindent writes generated code with another unit of indentation.
func reindent(code, unit string) string {
	return indentation.ReplaceAllStringFunc(code, func(spaces string) string { return strings.Repeat(unit, len(spaces)/4) })
}

// draft is a generated module whose imports are still to be written.
type draft struct {
	path, doc, body string
	// imports may hold more than the body needs.
	imports []conventions.Import
}

func (a *adoption) draft(path, generated string, relative bool) *draft {
	module := outline(generated)
	d := &draft{path: path, body: generated[module.Preamble:]}
	if strings.HasPrefix(source.Skeleton(generated), `"`) {
		d.doc, _, _ = strings.Cut(generated, "\n")
	}
	for _, imported := range module.Imports {
		if rest, ok := strings.CutPrefix(imported.From, "support."); ok {
			imported.From = a.supportPath(path, rest, relative)
		}
		if !strings.HasPrefix(imported.From, "pages.") || strings.Contains(imported.From, supportName) {
			d.imports = append(d.imports, imported)
		}
	}
	d.offer(a.supportPath(path, "exact", relative), "base_url", "exact", "scenario", "within")
	return d
}

func (d *draft) offer(from string, names ...string) {
	for _, one := range names {
		d.imports = append(d.imports, conventions.Import{From: from, Name: one, As: one})
	}
}

// importLines writes the imports that code needs: the standard library's, other packages', and the project's.
func importLines(imports []conventions.Import, code string) string {
	names := map[string][]string{}
	var groups [3][]string
	for _, imported := range imports {
		if !mentions(code, imported.As) && imported.Name != "*" {
			continue
		}
		text := imported.Name
		if imported.As != text {
			text += " as " + imported.As
		}
		if head := "from " + imported.From + " import "; imported.From == "" {
			names["import "+text] = nil
		} else if !slices.Contains(names[head], text) {
			names[head] = append(names[head], text)
		}
	}
	for head, all := range names {
		slices.Sort(all)
		line, group := head+strings.Join(all, ", "), 2
		switch top, _, _ := strings.Cut(strings.Fields(head)[1], "."); top {
		case "unittest", "collections", "pathlib":
			group = 0
		case "pytest", "pytest_bdd", "selenium":
			group = 1
		}
		if slices.Contains(all, "*") {
			line += "  # noqa: F403"
		}
		groups[group] = append(groups[group], line)
	}
	var blocks []string
	for _, group := range groups {
		slices.SortFunc(group, func(a, b string) int {
			return strings.Compare(strings.Replace(a, "import", "a", 1), strings.Replace(b, "import", "a", 1))
		})
		if len(group) > 0 {
			blocks = append(blocks, strings.Join(group, "\n")+"\n")
		}
	}
	return strings.Join(blocks, "\n")
}

func (d *draft) bytes() []byte {
	return []byte(strings.TrimLeft(d.doc+"\n\n"+importLines(d.imports, d.body)+d.body, "\n"))
}
