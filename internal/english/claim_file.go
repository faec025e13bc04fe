package english

import "github.com/darn/darn/internal/plan"

// fileClaim reads `the downloaded file contains "A" and "B"` and `"orders.csv" is downloaded and contains "A"`.
func (p *parser) fileClaim(ts words) []plan.Action {
	for cut := range ts.aroundWord("and") {
		if cut.before.last().word != "downloaded" {
			continue
		}
		if named := p.claim(cut.before).actions; len(named) == 1 && named[0].Reads(plan.OfDownload) && !named[0].Check.Not {
			return both(named, fileChecks(cut.after.opt("that").opt("it")))
		}
	}
	for cut := range ts.aroundWord("is", "appears") {
		if file, ok := cut.after.opt("listed", "included").drop("in"); ok && cut.before.isQuotation() && file.opt("the").is("downloaded-file") {
			return fileChecks(joined(wordsOf("contains"), cut.before))
		}
	}
	subject, ofText := ts.opt("the").dropPhrase("text of", "content of", "contents of")
	rest, owns := subject.opt("the").dropPhrase("downloaded file's text", "downloaded file's content", "downloaded file's contents")
	if !owns {
		var isFile bool
		if _, rest, isFile = subject.opt("the").take("downloaded-file"); !isFile {
			return nil
		}
	}
	if len(rest) > 1 && rest[0].kind == quoted && rest[1].kind != quoted && rest.at(1) != "is" {
		return both(one(verify(plan.OfDownload, plan.Equals, false, nil, rest[0].text)), fileChecks(rest[1:]))
	}
	checks := fileChecks(rest)
	// `The downloaded file is "orders.csv"` and `…ends with ".csv"` are about the file's name, and not its text.
	if len(checks) == 0 || !ofText && !owns && checks[0].Check.Op != plan.Contains {
		return nil
	}
	return checks
}

// misreadsFile reports whether the words say what a downloaded file contains, in a way that fileClaim could not read.
// Such a step must be refused, or the rest of the grammar would read it as a check of the file's name.
func (p *parser) misreadsFile(ts words) bool {
	_, rest, isFile := withoutVerify(ts).opt("the").take("downloaded-file")
	if rest.first().kind == quoted {
		rest = rest[1:]
	}
	op, _, _ := rest.opt("does", "should", "must").opt("not").take("delivered-comparison")
	if !isFile || plan.Op(op) != plan.Contains || ts.mentions("download") {
		return false
	}
	p.noteReason(`put the text in quotes, as in: Verify that the downloaded file contains "Order 7"`)
	return true
}

func fileChecks(ts words) (checks []plan.Action) {
	for len(ts) > 0 {
		bare := ts[0].kind == quoted
		check, rest, ok := comparedText(plan.OfDownloadText, plan.Contains, ts)
		// A text with no verb continues an earlier "contains". After "does not contain A and", it is unclear whether
		// B is negated too, so that is refused.
		if !ok || bare && (len(checks) == 0 || checks[len(checks)-1].Check.Not) {
			return nil
		}
		checks, ts = append(checks, check), rest.opt(",").opt("and", "but")
	}
	return checks
}
