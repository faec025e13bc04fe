// Package java holds the Java library. This test runs its Maven tests against a fresh darn.
package java

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestLibrary(t *testing.T) {
	dir := t.TempDir()
	darn, project := filepath.Join(dir, "darn"), filepath.Join(dir, "project")
	if out, err := exec.Command("go", "build", "-o", darn, "../..").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	driver, err := exec.LookPath("chromedriver")
	if err != nil {
		t.Fatal(err)
	}
	if err := os.CopyFS(project, os.DirFS(".")); err != nil {
		t.Fatal(err)
	}
	maven := exec.CommandContext(t.Context(), "mvn", "--batch-mode", "--no-transfer-progress", "-Dbrowser", "package")
	maven.Dir = project
	maven.Env = append(os.Environ(), "DARN_PATH="+darn, "SE_CHROMEDRIVER="+driver, "SE_OFFLINE=true", "MAVEN_OPTS=-XX:TieredStopAtLevel=1")
	out, err := maven.CombinedOutput()
	if err != nil || !strings.Contains(string(out), "Tests run: 4, Failures: 0, Errors: 0, Skipped: 0") {
		t.Fatalf("%v\n%s", err, out)
	}
}
