package setup

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/tidwall/gjson"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/plan"
)

// A server is registered by inserting text, so that the file's order, layout and comments stay.
// An entry that is already called darn is the user's own, and stays too.

func unmergeable(path, why, entry string) error {
	return &plan.InputError{File: path, Message: "nothing was written, because " + why, Hint: "Mend the file, or add this yourself: " + entry}
}

var (
	comments       = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|//.*|(?s:/\*.*?\*/)`)
	trailingCommas = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|,\s*[\]}]`)
	firstIndent    = regexp.MustCompile(`(?m)^[ \t]+"`)
)

// plainJSON blanks the comments and trailing commas that editors allow, and keeps every offset.
func plainJSON(text string) string {
	text = comments.ReplaceAllStringFunc(text, func(found string) string {
		if found[0] == '"' {
			return found
		}
		return strings.Repeat(" ", len(found))
	})
	return trailingCommas.ReplaceAllStringFunc(text, func(found string) string {
		if found[0] == '"' {
			return found
		}
		return " " + found[1:]
	})
}

func jsonServer(path, key, server string) wanted {
	entry := `"darn": ` + server
	group := func(indent string) string {
		return fmt.Sprintf("%[1]q: {\n%[2]s%[2]s%[3]s\n%[2]s}", key, indent, entry)
	}
	whole := "{\n  " + group("  ") + "\n}\n"
	return wanted{path, whole, func(existing string) (*disk.Edit, error) {
		plain, indent := plainJSON(existing), "  "
		if strings.TrimSpace(plain) == "" {
			return appended(existing, whole), nil
		}
		if found := firstIndent.FindString(plain); found != "" {
			indent = strings.TrimSuffix(found, `"`)
		}
		if err := json.Unmarshal([]byte(plain), new(map[string]any)); err != nil || !gjson.Parse(plain).IsObject() {
			return nil, unmergeable(path, "it is not a valid JSON object", entry)
		}
		switch servers := gjson.Get(plain, key); {
		case !servers.Exists():
			return firstMember(plain, strings.Index(plain, "{"), "", indent, group(indent)), nil
		case !servers.IsObject():
			return nil, unmergeable(path, "its "+key+" is not an object", entry)
		case servers.Get("darn").Exists():
			return nil, nil
		default:
			return firstMember(plain, servers.Index, indent, indent, entry), nil
		}
	}}
}

// firstMember inserts a member into the object whose brace is at open.
func firstMember(plain string, open int, outer, indent, member string) *disk.Edit {
	after := ","
	if rest := plain[open+1:]; rest[0] == '}' {
		after = "\n" + outer
	} else if strings.TrimSpace(rest)[0] == '}' {
		after = ""
	}
	return &disk.Edit{Start: open + 1, End: open + 1, Text: "\n" + outer + indent + member + after}
}

func tomlServer(path string) wanted {
	const table = "[mcp_servers.darn]\ncommand = \"darn\"\nargs = [\"mcp\"]\ntool_timeout_sec = 600\n"
	const entry = `darn = { command = "darn", args = ["mcp"] }, under mcp_servers`
	return wanted{path, table, func(existing string) (*disk.Edit, error) {
		var config struct {
			Servers map[string]any `toml:"mcp_servers"`
		}
		if err := toml.Unmarshal([]byte(existing), &config); err != nil {
			return nil, unmergeable(path, "it is not valid: "+err.Error(), entry)
		}
		if config.Servers["darn"] != nil {
			return nil, nil
		}
		edit := appended(existing, table)
		if toml.Unmarshal([]byte(existing+edit.Text), &config) != nil {
			return nil, unmergeable(path, "its mcp_servers is written inline", entry)
		}
		return edit, nil
	}}
}
