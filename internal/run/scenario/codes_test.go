package scenario

import (
	"testing"
	"time"

	"github.com/pquerna/otp/totp"
)

// The key and the codes are those of RFC 6238, at 59 seconds.
func TestAKeyIsReadInEachFormThatAppsShow(t *testing.T) {
	for written, want := range map[string]string{
		"GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ":                                  "287082",
		"gezd gnbv gy3t qojq gezd gnbv gy3t qojq":                           "287082",
		"otpauth://totp/A?secret=GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ&digits=8": "94287082",
		"":           "",
		"not a key!": "",
		"otpauth://hotp/A?secret=GEZDGNBVGY3TQOJQ": "",
	} {
		var got string
		key, options, err := readKey(written)
		if err == nil {
			got, err = totp.GenerateCodeCustom(key, time.Unix(59, 0), options)
		}
		if got != want {
			t.Errorf("%q: got %q (%v), want %q", written, got, err, want)
		}
	}
}

func TestNoCodeIsGivenTwiceOrAsItRunsOut(t *testing.T) {
	dir := t.TempDir()
	for _, c := range []struct {
		key       string
		now, want int64
	}{{"A", 40, 30}, {"A", 41, 60}, {"a", 42, 90}, {"B", 42, 30}, {"C", 58, 60}} {
		if got, err := reserve(dir, c.key, 30*time.Second, time.Unix(c.now, 0)); err != nil || got.Unix() != c.want {
			t.Errorf("key %s at %d s: got the code of %d s (%v), want that of %d s", c.key, c.now, got.Unix(), err, c.want)
		}
	}
}
