//go:build model

package author

import (
	"cmp"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/darn/darn/internal/llm/provider"
)

// modelsDir is filled by scripts/needs/models.sh.
func modelsDir(t *testing.T, names ...string) string {
	t.Helper()
	dir, err := filepath.EvalSymlinks("../../.tools/models")
	if err != nil {
		t.Fatalf("run make test-model: %v", err)
	}
	dir, _ = filepath.Abs(dir)
	return filepath.Join(append([]string{dir}, names...)...)
}

func modelThreads() string { return cmp.Or(os.Getenv("MODEL_THREADS"), strconv.Itoa(runtime.NumCPU())) }

func freeModelPort(t *testing.T) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

// serveModel starts a server, and waits until the address answers 200.
func serveModel(t *testing.T, command *exec.Cmd, ready string) {
	t.Helper()
	var output strings.Builder
	command.Stdout, command.Stderr = &output, &output
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan struct{})
	go func() { _ = command.Wait(); close(ended) }()
	// Ollama ends its runners on an interrupt, and would leave them if it were killed.
	t.Cleanup(func() { _ = command.Process.Signal(os.Interrupt); <-ended })
	for {
		select {
		case <-ended:
			t.Fatalf("%s ended:\n%s", command.Path, output.String())
		case <-time.After(200 * time.Millisecond):
		}
		if response, err := http.Get(ready); err == nil {
			if response.Body.Close(); response.StatusCode == http.StatusOK {
				return
			}
		}
	}
}

// startOllama imports the weights, at 8 bits. It returns the GGUF file too, which llama.cpp can serve.
func startOllama(t *testing.T) (config provider.Config, gguf string) {
	t.Helper()
	stored, err := os.ReadFile(modelsDir(t, "name"))
	if err != nil {
		t.Fatal(err)
	}
	source, host := strings.TrimSpace(string(stored)), "127.0.0.1:"+freeModelPort(t)
	name := strings.ToLower(path.Base(source)) + ":threads-" + modelThreads()
	ollama := func(args ...string) *exec.Cmd {
		command := exec.Command(modelsDir(t, "servers", "ollama", "bin", "ollama"), args...)
		command.Env = append(os.Environ(), "HOME="+modelsDir(t), "OLLAMA_HOST="+host, "OLLAMA_MODELS="+modelsDir(t, "ollama"), "OLLAMA_NO_CLOUD=1", "OLLAMA_LOAD_TIMEOUT=20m")
		return command
	}
	serveModel(t, ollama("serve"), "http://"+host)
	if ollama("show", name).Run() != nil {
		file := filepath.Join(t.TempDir(), "Modelfile")
		if err := os.WriteFile(file, fmt.Appendf(nil, "FROM %s\nPARAMETER num_thread %s\n", modelsDir(t, "weights", source), modelThreads()), 0o644); err != nil {
			t.Fatal(err)
		}
		if output, err := ollama("create", name, "--quantize", "q8_0", "-f", file).CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
	}
	shown, err := ollama("show", "--modelfile", name).Output()
	from := regexp.MustCompile(`(?m)^FROM (.+)$`).FindSubmatch(shown)
	if from == nil {
		t.Fatalf("the model's file is not named (%v):\n%s", err, shown)
	}
	return provider.Config{Provider: provider.Ollama, Model: name, BaseURL: "http://" + host}, string(from[1])
}

func startLlamaCpp(t *testing.T, name, gguf string) provider.Config {
	t.Helper()
	port := freeModelPort(t)
	base := "http://127.0.0.1:" + port
	serveModel(t, exec.Command(modelsDir(t, "servers", "llama.cpp", "bin", "llama-server"),
		"--model", gguf, "--port", port, "--ctx-size", "8192", "--parallel", "1", "--threads", modelThreads(), "--temp", "0"), base+"/health")
	return provider.Config{Provider: provider.OpenAI, Model: name, BaseURL: base + "/v1"}
}
