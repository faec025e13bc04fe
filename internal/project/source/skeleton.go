package source

// Skeleton returns Python source with only its structure left, at the same offsets:
// a string is a run of double quotes, a comment is spaces, and each statement is on one line.
func Skeleton(src string) string {
	out := []byte(src)
	fill := func(from, to int, with byte, keepLines bool) {
		for i := from; i < to; i++ {
			if !keepLines || out[i] != '\n' && out[i] != '\t' {
				out[i] = with
			}
		}
	}
	tokens, _ := lex(src, python)
	end := 0
	for i, t := range tokens {
		fill(end, t.start, ' ', t.statement == i)
		if end = t.end; t.kind == text {
			fill(t.start, t.end, '"', false)
		}
	}
	fill(end, len(out), ' ', true)
	return string(out)
}
