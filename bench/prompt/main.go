// Command prompt measures how soon darn try answers a step that works, and one that misses. It types
// into the real program on the built-in shop, and times each line from its sending to its verdict.
package main

import (
	"bufio"
	"context"
	"flag"
	"fmt"
	"io"
	"log"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/darn/darn/internal/demo"
)

// round is one visit to the shop. Each line begins with the mark that darn try must answer it with.
var round = []string{
	`✓ Open /login`,
	`✗ Type "ann" into Nickname`,
	`✓ Type "ann" into Username`,
	`✓ Type "trail-mix-42" into Password and press Enter`,
	`✗ Click "Add to cart"`,
	`✓ Click "Add to cart" in the row for "Backpack"`,
	`✓ Click the "Cart" link`,
	`✗ Click "Chekout"`,
	`✓ Click the "Checkout" link`,
	`✓ Type "Ann Lee" into "Full name"`,
	`✓ Type "12 Alder Lane" into Address`,
	`✓ Type "Portland" into City`,
	`✓ Tick "I accept the terms"`,
	`✓ Click "Place order"`,
	`✗ Verify that the page shows "Order shipped"`,
	`✓ Verify that the page shows "Thank you for your order"`,
	`✓ Click "Log out"`,
}

func main() {
	program := flag.String("darn", "bin/darn", "the program to measure")
	rounds := flag.Int("rounds", 10, "how often to go through the lines")
	flag.Parse()
	times, err := measure(context.Background(), *program, *rounds)
	if err != nil {
		log.Fatal(err)
	}
	for _, kind := range [][2]string{{"✓", "A step"}, {"✗", "A miss"}} {
		all := times[kind[0]]
		slices.Sort(all)
		fmt.Printf("%s: median %d ms, 90th percentile %d ms, slowest %d ms, of %d\n",
			kind[1], all[len(all)/2].Milliseconds(), all[len(all)*9/10].Milliseconds(), all[len(all)-1].Milliseconds(), len(all))
	}
}

// measure returns the times of the lines by their marks. The browser's start is left out.
func measure(ctx context.Context, program string, rounds int) (map[string][]time.Duration, error) {
	shop := httptest.NewServer(demo.NewShop())
	defer shop.Close()
	program, err := filepath.Abs(program)
	if err != nil {
		return nil, err
	}
	darn := exec.CommandContext(ctx, program, "try", "--keep-going", "--url", shop.URL)
	if darn.Dir, err = os.MkdirTemp("", "darn-prompt-"); err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(darn.Dir) }()
	in, err := darn.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := darn.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := darn.Start(); err != nil {
		return nil, err
	}
	// The misses make its exit code 1.
	defer func() { _, _ = in.Close(), darn.Wait() }()
	answers, times := bufio.NewScanner(out), map[string][]time.Duration{}
	for i, line := range slices.Concat(round[:1], slices.Repeat(round, rounds)) {
		mark, step, _ := strings.Cut(line, " ")
		began := time.Now()
		if got := ask(in, answers, step); got != mark {
			return nil, fmt.Errorf("%s gave %q, and not %s", step, got, mark)
		}
		if i > 0 {
			times[mark] = append(times[mark], time.Since(began))
		}
	}
	return times, nil
}

// ask types a step, and returns the mark of its verdict.
func ask(in io.Writer, answers *bufio.Scanner, step string) string {
	fmt.Fprintln(in, step)
	for answers.Scan() {
		if mark, _, _ := strings.Cut(answers.Text(), " "); mark != "" {
			return mark
		}
	}
	return ""
}
