// Command proxy compares Selenium suites with and without darn's proxy. Run it from the root:
//
//	go run ./bench/proxy overhead [ROUNDS]
//	go run ./bench/proxy django [TEST LABEL...]
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"syscall"

	"github.com/darn/darn/internal/proxy"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:])
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// run starts a healing proxy with no history, and runs a comparison script. DIRECT_DRIVER tells the script how to
// bypass the proxy.
func run(ctx context.Context, args []string) error {
	if len(args) > 0 && args[0] == proxy.StandInCommand {
		return proxy.StandIn(ctx, args[1:], os.Environ(), os.Stdout, os.Stderr)
	}
	if len(args) == 0 || args[0] != "overhead" && args[0] != "django" {
		return errors.New("usage: go run ./bench/proxy overhead [ROUNDS] | django [TEST LABEL...]")
	}
	direct, err := exec.LookPath("chromedriver")
	if err != nil {
		return err
	}
	store, err := os.MkdirTemp("", "darn-bench-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(store) }()
	server, err := proxy.Start(ctx, proxy.Config{StoreDir: store, Warn: func(message string) { fmt.Println("warning:", message) }})
	if err != nil {
		return err
	}
	defer server.Close()
	script := exec.CommandContext(ctx, "python3", append([]string{"bench/proxy/compare_" + args[0] + ".py"}, args[1:]...)...)
	script.Env = append(append(os.Environ(), server.Env()...), "DIRECT_DRIVER="+direct)
	script.Stdout, script.Stderr = os.Stdout, os.Stderr
	// Interrupted, Python closes its browsers.
	script.Cancel = func() error { return script.Process.Signal(os.Interrupt) }
	err = script.Run()
	fmt.Printf("Through the proxy: %d sessions, %d heals\n", server.Sessions(), len(server.Heals()))
	if server.Sessions() == 0 || len(server.Heals()) > 0 {
		return errors.Join(err, fmt.Errorf("a healthy suite must go through the proxy and have nothing healed: %+v", server.Heals()))
	}
	return err
}
