package manager

import (
	"archive/zip"
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/darn/darn/internal/system"
)

// Variable names the Selenium Manager that a client is to use in place of its own.
const Variable = "SE_MANAGER_PATH"

// Name is that of the program.
const Name = "selenium-manager"

// Cache is the folder into which Selenium Manager fetches.
func Cache(env map[string]string) string {
	return cmp.Or(env["SE_CACHE_PATH"], filepath.Join(system.Current.Home(env), ".cache", "selenium"))
}

// Search looks for a Selenium Manager. Each client carries one, and any of them serves any client.
type Search struct {
	Env map[string]string
	// Language is that of the client to look in first, as the client calls it.
	Language string
	// Near are the folders of the programs that run the client, such as its Python.
	Near []string
	// Scratch is a folder for one that has to be unpacked.
	Scratch string
}

// client says where the package of one language's client is.
type client struct {
	language string
	packages func(Search, context.Context) []string
}

var clients = []client{
	{"python", Search.python}, {"javascript", Search.node}, {"java", Search.java}, {"csharp", Search.dotnet}, {"ruby", Search.ruby},
}

// Find returns a Selenium Manager that runs on this machine, or "".
func (s Search) Find(ctx context.Context) string {
	if named := s.Env[Variable]; named != "" {
		return named
	}
	for _, own := range []bool{true, false} {
		for _, c := range clients {
			if own != strings.EqualFold(c.language, s.Language) {
				continue
			}
			for _, place := range c.packages(s, ctx) {
				if found := s.within(ctx, place); found != "" {
					return found
				}
			}
		}
	}
	return system.LookPath(s.Env, Name)
}

// within searches a client's package for a Selenium Manager that runs here. A package has one for each operating
// system.
func (s Search) within(ctx context.Context, place string) (found string) {
	files, packed := os.DirFS(place), strings.HasSuffix(place, ".jar")
	if packed {
		jar, err := zip.OpenReader(place)
		if err != nil {
			return ""
		}
		defer jar.Close()
		files = jar
	}
	_ = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || path.Base(name) != system.Current.Program(Name) {
			return nil //nolint:nilerr // What cannot be read holds none.
		}
		program := filepath.Join(place, name)
		// A jar has to be unpacked, and NuGet leaves its programs without the right to run.
		if _, err := exec.LookPath(program); packed || err != nil {
			program = s.unpack(files, name)
		}
		if strings.HasPrefix(s.output(ctx, program, "--version"), Name) {
			found = program
			return fs.SkipAll
		}
		return nil
	})
	return found
}

// unpack returns the path of a copy that may be run, or "".
func (s Search) unpack(files fs.FS, name string) string {
	source, err := files.Open(name)
	if err != nil {
		return ""
	}
	defer source.Close()
	target, err := os.CreateTemp(s.Scratch, "*-"+path.Base(name))
	if err != nil {
		return ""
	}
	_, err = io.Copy(target, source)
	if errors.Join(err, target.Close(), os.Chmod(target.Name(), 0o755)) != nil {
		return ""
	}
	return target.Name()
}

// output is what a program prints, or "" if it fails.
func (s Search) output(ctx context.Context, program string, args ...string) string {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, program, args...)
	command.Env, command.WaitDelay = entries(s.Env), time.Second
	output, err := command.Output()
	if err != nil {
		return ""
	}
	return strings.TrimSpace(string(output))
}

func (s Search) python(ctx context.Context) []string {
	var pythons []string
	for _, dir := range s.Near {
		pythons = append(pythons, filepath.Join(dir, "python3"), filepath.Join(dir, "python"))
	}
	for _, name := range system.Current.Pythons() {
		pythons = append(pythons, system.LookPath(s.Env, name))
	}
	for _, config := range append(below([]string{s.Env["VIRTUAL_ENV"]}, "pyvenv.cfg"), below(upwards()[:1], "*/pyvenv.cfg")...) {
		pythons = append(pythons, system.Current.InVenv(filepath.Dir(config), "python"))
	}
	for _, python := range pythons {
		if dir := s.output(ctx, python, "-c", `import importlib.util as u; print(*u.find_spec("selenium").submodule_search_locations)`); dir != "" {
			return []string{dir}
		}
	}
	return nil
}

func (s Search) node(context.Context) []string {
	return append(below(upwards(), "node_modules/selenium-webdriver/bin", "node_modules/.pnpm/selenium-webdriver@*/node_modules/selenium-webdriver/bin"),
		below(filepath.SplitList(s.Env["NODE_PATH"]), "selenium-webdriver/bin")...)
}

func (s Search) java(context.Context) []string {
	const maven, gradle = "org/seleniumhq/selenium/selenium-manager/*/*.jar", "caches/modules-2/files-2.1/org.seleniumhq.selenium/selenium-manager/*/*/*.jar"
	return slices.Concat(
		below(append(upwards(), system.Current.Home(s.Env)), ".m2/repository/"+maven, ".gradle/"+gradle),
		below([]string{s.Env["GRADLE_USER_HOME"]}, gradle),
		// The client unpacks its own here.
		below([]string{Cache(s.Env)}, "manager/*"))
}

func (s Search) dotnet(context.Context) []string {
	packages := cmp.Or(s.Env["NUGET_PACKAGES"], filepath.Join(system.Current.Home(s.Env), ".nuget", "packages"))
	// A build copies it beside the tests, which run in that folder.
	return append(below(append(upwards()[:1], s.Near...), "runtimes/*/native", Name), below([]string{packages}, "selenium.webdriver/*")...)
}

func (s Search) ruby(ctx context.Context) []string {
	gem := s.output(ctx, system.LookPath(s.Env, "ruby"), "-e", `print Gem::Specification.find_by_name("selenium-webdriver").gem_dir`)
	return below([]string{gem}, "bin")
}

// upwards lists the working folder and those above it.
func upwards() []string {
	dir, _ := os.Getwd() // Without one, nothing is found below it.
	dirs := []string{dir}
	for parent := filepath.Dir(dir); dir != "" && parent != dir; dir, parent = parent, filepath.Dir(parent) {
		dirs = append(dirs, parent)
	}
	return dirs
}

// below lists what fits the patterns under each folder, the newest version of each first.
func below(dirs []string, patterns ...string) (paths []string) {
	for _, dir := range dirs {
		for _, pattern := range patterns {
			if dir == "" {
				continue
			}
			found, _ := fs.Glob(os.DirFS(dir), pattern) // The patterns are well formed.
			slices.SortFunc(found, func(a, b string) int { return slices.Compare(version(b), version(a)) })
			for _, name := range found {
				paths = append(paths, filepath.Join(dir, name))
			}
		}
	}
	return paths
}

var dotted = regexp.MustCompile(`\d+(\.\d+){2,}`)

// version reads the last version number in a text.
func version(text string) (parts []int) {
	all := dotted.FindAllString(text, -1)
	if all == nil {
		return nil
	}
	for part := range strings.SplitSeq(all[len(all)-1], ".") {
		n, _ := strconv.Atoi(part) // They are digits.
		parts = append(parts, n)
	}
	return parts
}

func entries(env map[string]string) (all []string) {
	for name, value := range env {
		all = append(all, name+"="+value)
	}
	return all
}
