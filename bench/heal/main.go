// Command heal measures healing through a real browser, with the product's own
// runner, on changes whose right answer is known. See docs/healing.md.
//
//	go run ./bench/heal capture SPEC URL FOLDER   save pages of an app, at each "Press F9" of a spec
//	go run ./bench/heal seeded FOLDER             change those pages in seeded ways
//	go run ./bench/heal pairs FOLDER              folders of old.html, new.html and cases.json
//	go run ./bench/heal releases OLD NEW [APP]    folders of the same pages, saved from two releases
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"

	"github.com/darn/darn/internal/browser/cdp"
)

func main() {
	if err := dispatch(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func dispatch(args []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	driver := cdp.New(cdp.Config{})
	defer driver.Close()
	switch {
	case len(args) == 4 && args[0] == "capture":
		return capture(ctx, driver, args[1], args[2], args[3])
	case len(args) == 2 && args[0] == "seeded":
		return seeded(ctx, driver, args[1])
	case len(args) == 2 && args[0] == "pairs":
		return pairs(ctx, driver, args[1])
	case len(args) == 3 && args[0] == "releases":
		return releases(ctx, driver, args[1], args[2], "*")
	case len(args) == 4 && args[0] == "releases":
		return releases(ctx, driver, args[1], args[2], args[3])
	}
	return errors.New("usage: heal capture SPEC URL FOLDER | seeded FOLDER | pairs FOLDER | releases OLD NEW [APP]")
}
