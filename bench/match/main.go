// Command match answers an element-matching benchmark with darn's matcher.
//
// It reads a JSON object a line, with "target", "old" and "candidates", and
// answers each with {"best": INDEX, "accept": BOOL}.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/darn/darn/bench/similo"
	"github.com/darn/darn/internal/match"
)

func main() {
	if err := serve(os.Stdin, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "match:", err)
		os.Exit(1)
	}
}

func serve(in io.Reader, out io.Writer) error {
	questions, answers := json.NewDecoder(in), json.NewEncoder(out)
	for n := 1; ; n++ {
		var query similo.Query
		if err := questions.Decode(&query); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("read question %d: %w", n, err)
		}
		verdict := match.Heal(query.Question())
		if err := answers.Encode(map[string]any{"best": verdict.Best, "accept": verdict.Accept}); err != nil {
			return fmt.Errorf("answer question %d: %w", n, err)
		}
	}
}
