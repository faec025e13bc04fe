package disk_test

import (
	"bytes"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/darn/darn/internal/disk"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wide(text string, bigEndian bool) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		if bigEndian {
			unit = unit<<8 | unit>>8
		}
		data = append(data, byte(unit), byte(unit>>8))
	}
	return string(data)
}

var savers = map[string]func(string) string{
	"UTF-8":                func(s string) string { return s },
	"UTF-8 with BOM":       func(s string) string { return "\ufeff" + s },
	"CRLF":                 func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
	"CR":                   func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
	"UTF-16LE with CRLF":   func(s string) string { return wide("\ufeff"+strings.ReplaceAll(s, "\n", "\r\n"), false) },
	"UTF-16BE":             func(s string) string { return wide("\ufeff"+s, true) },
	"UTF-16LE without BOM": func(s string) string { return wide(s, false) },
	"UTF-16BE without BOM": func(s string) string { return wide(s, true) },
}

func TestAnEditKeepsHowTheFileWasSaved(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	some := func(n int) string {
		var out strings.Builder
		for range random.IntN(n) {
			out.WriteString([]string{"a", " ", "\n", "é", "語", "😀"}[random.IntN(6)])
		}
		return out.String()
	}
	for name, save := range savers {
		for range 200 {
			head, old, tail, replacement := "# A title\n"+some(20), some(6), some(20), some(6)
			text, err := disk.Decode("f", []byte(save(head+old+tail)))
			must(t, err)
			if text.String() != head+old+tail {
				t.Fatalf("%s: read %q, want %q", name, text, head+old+tail)
			}
			got, err := text.Apply(disk.Edit{Start: len(head), End: len(head + old), Text: replacement})
			must(t, err)
			if want := save(head + replacement + tail); string(got) != want {
				t.Fatalf("%s: wrote %q, want %q", name, got, want)
			}
		}
	}
}

func TestMixedLineEndingsAndWindows1252AreKept(t *testing.T) {
	text, err := disk.Decode("f", []byte("\x93caf\xe9\x94\r\nb\nc\r"))
	must(t, err)
	if text.String() != "“café”\nb\nc\n" {
		t.Fatalf("read %q", text)
	}
	at := strings.Index(text.String(), "b")
	got, err := text.Apply(disk.Edit{Start: at, End: at + 1, Text: "ü"})
	if err != nil || string(got) != "\x93caf\xe9\x94\r\n\xfc\nc\r" {
		t.Errorf("wrote %q, %v", got, err)
	}
	for _, edits := range [][]disk.Edit{{{Text: "語"}}, {{Start: 1, End: 3}}, {{End: 99}}, {{End: 4}, {Start: 3, End: 5}}, {{Start: -1}}} {
		if _, err := text.Apply(edits...); err == nil {
			t.Errorf("%v was accepted", edits)
		}
	}
}

func TestUnreadableTextIsRefusedWithItsLine(t *testing.T) {
	for name, c := range map[string]struct{ data, want string }{
		"Cyrillic code page": {"a\r\n\xcf\xf0\xe8\xe2\xe5\xf2", "f:2: the byte 0xCF is not UTF-8"},
		"è or č":             {"a\nb\ncr\xe8me", "f:3: the byte 0xE8"},
		"Shift JIS":          {"\x83\x8d\x83O", "f:1: the byte 0x83"},
		"two encodings":      {"é\ncaf\xe9", "f:2: the byte 0xE9"},
		"UTF-32":             {"\xff\xfe\x00\x00a\x00\x00\x00", "UTF-32"},
		"cut UTF-16":         {wide("\ufeffa\nb", false) + "c", "f:2: the UTF-16 text ends"},
		"lone surrogate":     {"\xff\xfe\x00\xd8a\x00", "damaged"},
		"binary":             {"PK\x03\x04\x00\x00\x00\x00", "not a text file"},
	} {
		_, err := disk.Decode("f", []byte(c.data))
		if fault := (*disk.TextError)(nil); !errors.As(err, &fault) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}

func TestReadTextHoldsItsLimit(t *testing.T) {
	path := filepath.Join(t.TempDir(), "f")
	if _, err := disk.ReadText(path, 5); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("missing file: %v", err)
	}
	must(t, disk.Write(path, []byte("12345"), 0o644))
	if text, err := disk.ReadText(path, 5); err != nil || text.String() != "12345" {
		t.Errorf("at the limit: %q, %v", text, err)
	}
	if _, err := disk.ReadText(path, 4); err == nil || !strings.Contains(err.Error(), "limit of 4 bytes") {
		t.Errorf("past the limit: %v", err)
	}
}

func TestWriteKeepsPermissionsAndLinks(t *testing.T) {
	dir := t.TempDir()
	path, link := filepath.Join(dir, "new", "f"), filepath.Join(dir, "link")
	must(t, disk.Write(path, []byte("one"), 0o600))
	must(t, os.Symlink(path, link))
	must(t, disk.Write(link, []byte("two"), 0o644))
	info, err := os.Stat(path)
	must(t, err)
	if data, _ := os.ReadFile(path); string(data) != "two" || info.Mode().Perm() != 0o600 {
		t.Errorf("got %q with mode %v", data, info.Mode())
	}
}

const counterVariable, increments = "DISK_TEST_COUNTER", 30

func TestLockExcludesOtherProcessesAndLeavesNoFile(t *testing.T) {
	if path := os.Getenv(counterVariable); path != "" {
		for range increments {
			unlock, err := disk.Lock(path)
			must(t, err)
			data, _ := os.ReadFile(path)
			n, _ := strconv.Atoi(string(data))
			must(t, disk.Write(path, []byte(strconv.Itoa(n+1)), 0o644))
			unlock()
		}
		return
	}
	dir := t.TempDir()
	path := filepath.Join(dir, "counter")
	// As a killed process would leave it.
	must(t, os.WriteFile(filepath.Join(dir, ".counter.lock"), nil, 0o644))
	var children []*exec.Cmd
	for range 4 {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), counterVariable+"="+path)
		must(t, child.Start())
		children = append(children, child)
	}
	for _, child := range children {
		must(t, child.Wait())
	}
	if data, _ := os.ReadFile(path); !bytes.Equal(data, []byte(strconv.Itoa(4*increments))) {
		t.Errorf("counted to %s, want %d", data, 4*increments)
	}
	if entries, _ := os.ReadDir(dir); len(entries) != 1 {
		t.Errorf("left behind: %v", entries)
	}
}
