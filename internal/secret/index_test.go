package secret

import (
	"crypto/sha256"
	"fmt"
	"testing"
)

func TestATextIsSearchedOnlyForTheFewSecretsThatItMayHold(t *testing.T) {
	var r Redactor
	token := func(n int) string { return fmt.Sprintf("eyJhbGciOi.%x", sha256.Sum256(fmt.Append(nil, n))) }
	for n := range 2000 {
		r.Add(token(n))
	}
	text := "Bearer " + token(1234) + " was refused"
	if got := r.Redact(text); got != "Bearer "+Mask+" was refused" {
		t.Errorf("got %s", got)
	}
	if n := len(r.index.suspects(text)); n > 20 {
		t.Errorf("%d of the 2000 secrets were searched for", n)
	}
}
