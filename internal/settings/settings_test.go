package settings

import (
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/darn/darn/internal/plan"
)

func folder(t *testing.T, name, text string) string {
	t.Helper()
	dir := t.TempDir()
	path := filepath.Join(dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
		t.Fatal(err)
	}
	return dir
}

// asSaved returns a text as different programs would save it.
func asSaved(text string) map[string]string {
	wide := []byte{0xFF, 0xFE}
	for _, unit := range utf16.Encode([]rune(strings.ReplaceAll(text, "\n", "\r\n"))) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	return map[string]string{
		"clean":           text,
		"BOM":             "\uFEFF" + text,
		"CRLF":            strings.ReplaceAll(text, "\n", "\r\n"),
		"UTF-16":          string(wide),
		"curly quotes":    strings.NewReplacer(`= "`, "= “", `"`, "”", "= '", "= ‘", "'", "’").Replace(text),
		"no-break spaces": strings.NewReplacer(" = ", "\u00A0=\u00A0", " #", "\u00A0#", "\n", "\u00A0\n").Replace(text),
	}
}

func TestEachSourceWinsOverTheNext(t *testing.T) {
	home := folder(t, "darn/darn.toml", "timeout = 1\nretries = 1\nworkers = 1\nmodel = 'user'\n[vars]\na = 'user'\nb = 'user'\n")
	dir := folder(t, FileName, "timeout = 2\nretries = 2\nworkers = 2\n[vars]\na = 'project'\n")
	s, err := Load(dir, Env{"XDG_CONFIG_HOME": home, "DARN_TIMEOUT": "3s", "DARN_RETRIES": "3"})
	if err != nil {
		t.Fatal(err)
	}
	if err := s.Set("timeout", "4s", "--timeout"); err != nil {
		t.Fatal(err)
	}
	got := []any{s.Timeout, s.Retries, s.Workers, s.Model, s.Mode, s.Vars}
	if want := []any{4 * time.Second, 3, 2, "user", "pytest", map[string]string{"a": "project", "b": "user"}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSettingsAsPeopleSaveThem(t *testing.T) {
	for form, text := range asSaved("base_url = \"localhost:8000\" # ours\nworkers = 3\n\n[vars]\ncity = 'São Paulo'\n") {
		s, err := Load(folder(t, FileName, text), nil)
		if err != nil || s.URL != "http://localhost:8000" || s.Workers != 3 || s.Vars["city"] != "São Paulo" {
			t.Errorf("%s: %+v, %v", form, s, err)
		}
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"\nworkers = \"four\"":                ":2: workers must be a whole number",
		"\n\nheadless = 1":                    ":3: headless must be true or false",
		"timeout = \"soon\"":                  ":1: timeout must be a positive duration",
		"url = \"ftp://host\"":                ":1: url must be an http",
		"# one\nbrowser-path = \"x\"":         "Did you mean browser_path?",
		"\n[other]\na = 1":                    `:2: "other" is not a setting`,
		"[vars]\na = \"b\"\nc = [1]":          ":3: vars.c must be text",
		"future = 1\nversion = 2":             ":2: these settings have format 2",
		"\nurl = http://localhost":            ":2: ",
		"model = 'a'\nmodel = 'b'":            ":2: ",
		"url = 'a.test'\nbase_url = 'b.test'": ":2: url and base_url",
	} {
		_, err := Load(folder(t, FileName, text), nil)
		var input *plan.InputError
		if !errors.As(err, &input) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestEnvAsPeopleSaveIt(t *testing.T) {
	want := Env{"A": "pa$SWORD#1", "B": "two words", "C": `back\slash $X#`, "D": "", "E": "plain"}
	for form, text := range asSaved("# Secrets\nA = pa$SWORD#1\nexport B = \"two words\" # why\nC = 'back\\slash $X#'\nD = # none\nE=plain # a # b\n") {
		if env, err := ReadEnv(folder(t, EnvFile, text)); err != nil || !reflect.DeepEqual(env, want) {
			t.Errorf("%s: %q, %v", form, env, err)
		}
	}
}

func TestEnvFaultsQuoteNoValue(t *testing.T) {
	for _, text := range []string{"A=1\nhunter2\nB=hunter2", "A=1\nB='hunter2\nC=hunter2", "A=1\nB='hunter2'hunter2"} {
		_, err := ReadEnv(folder(t, EnvFile, text))
		if err == nil || !strings.Contains(err.Error(), ".env:2: ") || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestWrittenValuesReadBackExactly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	alphabet := []rune("aAn$#'\"\\{}= \u00A0“”‘’é\n\r\t")
	for range 5000 {
		runes := make([]rune, random.IntN(7))
		for i := range runes {
			runes[i] = alphabet[random.IntN(len(alphabet))]
		}
		line := EnvLine("A", string(runes))
		if env, err := parseEnv(EnvFile, line+"\nB=1\n"); err != nil || env["A"] != string(runes) || env["B"] != "1" {
			t.Fatalf("%q written as %q reads as %q, %v", string(runes), line, env, err)
		}
	}
}

func TestAddEnvKeepsWhatIsThere(t *testing.T) {
	dir := folder(t, EnvFile, "# mine\r\nA=1")
	if err := AddEnv(dir, Env{"A": "2"}); err == nil {
		t.Error("a value was replaced")
	}
	if err := AddEnv(dir, Env{"A": "1", "B": "2"}); err != nil {
		t.Fatal(err)
	}
	if data, _ := os.ReadFile(filepath.Join(dir, EnvFile)); string(data) != "# mine\r\nA=1\r\nB='2'\r\n" {
		t.Errorf("got %q", data)
	}
}
