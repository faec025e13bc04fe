package settings

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/system"
)

// EnvFile is the name of the file that holds a project's secrets.
const EnvFile = ".env"

// Env is a set of environment variables.
type Env map[string]string

// NewEnv reads NAME=value entries, as os.Environ gives them.
func NewEnv(entries []string) Env { return system.Current.Environment(entries) }

// Lookup returns a variable's value, and whether it is set.
func (e Env) Lookup(name string) (string, bool) {
	if value, ok := e[system.Current.Variable(name)]; ok {
		return value, true
	}
	value, ok := e[name]
	return value, ok
}

// Entries lists the variables as NAME=value.
func (e Env) Entries() []string {
	entries := make([]string, 0, len(e))
	for name, value := range e {
		entries = append(entries, name+"="+value)
	}
	return entries
}

// Over returns both sets in one, in which e wins.
func (e Env) Over(under Env) Env {
	merged := Env{}
	for _, env := range []Env{under, e} {
		for name, value := range env {
			merged[system.Current.Variable(name)] = value
		}
	}
	return merged
}

// ReadEnv reads the .env in dir, if there is one.
func ReadEnv(dir string) (Env, error) {
	path := filepath.Join(dir, EnvFile)
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, nil // a Python virtual environment is often called .env
	}
	text, err := readText(path)
	if err != nil {
		return nil, err
	}
	return parseEnv(path, text.String())
}

var (
	envEntry    = regexp.MustCompile(`(?s)^( *(?:export +)?[\pL_][\pL\pN_.-]* *(?:=|: ) *)(.*)$`)
	quotedValue = regexp.MustCompile(`(?s)^("(?:[^"\\]|\\.)*"|'[^']*')(.*)$`)
	envComment  = regexp.MustCompile(`[\t\v\f\r \x{85}\x{A0}]#.*`)
	envUnescape = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\$`, `$`, `\n`, "\n", `\r`, "\r")
)

// parseEnv reads a .env file. The libraries for that expand $WORD or refuse a Windows path,
// which would silently change a password, and their errors quote the secrets that follow.
func parseEnv(path, text string) (Env, error) {
	env := Env{}
	lines := strings.Split(text, "\n")
	for i := 0; i < len(lines); i++ {
		line, first := tidyLine(lines[i]), i+1
		if trimmed := strings.TrimSpace(line); trimmed == "" || trimmed[0] == '#' {
			continue
		}
		fail := func(message string) (Env, error) {
			return nil, &plan.InputError{File: path, Line: first, Message: message, Hint: "Each line is NAME=value. Put a value with spaces or # in single quotes."}
		}
		entry := envEntry.FindStringSubmatch(line)
		if entry == nil {
			return fail("this line sets no variable")
		}
		name := strings.TrimSpace(strings.TrimPrefix(strings.Trim(entry[1], " =:"), "export "))
		value := entry[2]
		switch {
		case strings.HasPrefix(value, `"`), strings.HasPrefix(value, `'`):
			parts := quotedValue.FindStringSubmatch(value)
			for ; parts == nil && i+1 < len(lines); parts = quotedValue.FindStringSubmatch(value) {
				i++
				value += "\n" + lines[i]
			}
			if parts == nil {
				return fail(fmt.Sprintf("the quote that opens the value of %s is not closed", name))
			}
			if rest := strings.TrimSpace(parts[2]); rest != "" && rest[0] != '#' {
				return fail(fmt.Sprintf("there is text after the closing quote of %s", name))
			}
			if env[name] = parts[1][1 : len(parts[1])-1]; value[0] == '"' {
				env[name] = envUnescape.Replace(env[name])
			}
		case strings.HasPrefix(value, "#") && strings.HasSuffix(entry[1], " "):
			env[name] = ""
		default:
			env[name] = strings.Trim(envComment.ReplaceAllString(value, ""), "\t\v\f\r \u0085\u00a0")
		}
	}
	return env, nil
}

var envEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, `$`, `\$`, "\n", `\n`, "\r", `\r`)

// EnvLine writes an entry that reads back exactly.
func EnvLine(name, value string) string {
	if strings.ContainsAny(value, "'\\\n\r") {
		return name + `="` + envEscapes.Replace(value) + `"`
	}
	return name + "='" + value + "'"
}
