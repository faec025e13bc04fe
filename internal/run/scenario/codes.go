package scenario

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/pquerna/otp"
	"github.com/pquerna/otp/totp"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/checking"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/page"
)

// remember gives a variable what is read of the page or a response, or a one-time code.
func (a *Action) remember(ctx context.Context) error {
	if a.Reads(plan.OfOneTimeCode) {
		return a.makeCode(ctx)
	}
	err := byReading((*checking.Checker).Remember)(a, ctx)
	// A key that is read off the page is a secret from now on, and not only once it is used.
	isKey := func(later plan.Action) bool {
		return later.Reads(plan.OfOneTimeCode) && later.Value == "{"+a.Variable+"}"
	}
	if err == nil && slices.ContainsFunc(a.Later, isKey) {
		a.Redactor.Add(a.Vars.Found[a.Variable])
	}
	return err
}

func (a *Action) makeCode(ctx context.Context) error {
	key, options, err := readKey(a.ExpandedValue())
	if err != nil {
		failure := fault.New(plan.CauseInput, "%s is not the key of an authenticator app", a.Value)
		failure.Hint = "Give the letters and digits that the app shows beside its QR code, or the otpauth://totp/ address in that code."
		return failure
	}
	a.Redactor.Add(key)
	moment, err := reserve(os.TempDir(), key, time.Duration(options.Period)*time.Second, time.Now())
	if err != nil {
		return fault.New(plan.CauseEnvironment, "cannot mark the one-time code as used: %v", err)
	}
	if wait := time.Until(moment); wait > 0 {
		a.Note("waited for the next code, since the last one was used or about to run out")
		if err := page.Pause(ctx, wait); err != nil {
			return err
		}
	}
	code, err := totp.GenerateCodeCustom(key, moment, options)
	a.Redactor.Add(code)
	a.Vars.Found[a.Variable] = code
	return err
}

// readKey reads a key in Base32, with any spaces, or an otpauth:// address.
func readKey(written string) (string, totp.ValidateOpts, error) {
	key, options := strings.Join(strings.Fields(written), ""), totp.ValidateOpts{Period: 30}
	if address, err := otp.NewKeyFromURL(written); err == nil && address.Type() == "totp" {
		key, options = address.Secret(), totp.ValidateOpts{Period: cmp.Or(uint(address.Period()), 30), Digits: address.Digits(), Algorithm: address.Algorithm()}
	}
	if key == "" {
		return "", options, errors.New("the key is empty")
	}
	_, err := totp.GenerateCodeCustom(key, time.Now(), options)
	return key, options, err
}

// reserve returns the first time whose one-time code has not been used and is not about to expire. An app accepts each
// code once, so it is marked as used by an empty file in dir, which other runs and exported tests also see.
func reserve(dir, key string, period time.Duration, now time.Time) (time.Time, error) {
	for count := now.Add(period/10).UnixNano() / int64(period); ; count++ {
		digest := sha256.Sum256(fmt.Appendf(nil, "%s %d", strings.ToUpper(key), count))
		mark, err := os.OpenFile(filepath.Join(dir, fmt.Sprintf("one-time-code-%x", digest[:12])), os.O_CREATE|os.O_EXCL, 0o600)
		if err == nil {
			return time.Unix(0, count*int64(period)), mark.Close()
		}
		if !errors.Is(err, fs.ErrExist) {
			return now, err
		}
	}
}
