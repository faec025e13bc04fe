package english

import (
	"slices"
	"strings"
	"testing"
)

func TestRename(t *testing.T) {
	for _, c := range []struct{ line, old, name, want string }{
		{`Click Save`, "Save", "Apply", `Click Apply`},
		{`Click  the ‘save’ button.`, "Save", "Apply", `Click  the ‘Apply’ button.`},
		{`Click **Save**`, "Save", "Apply", `Click **Apply**`},
		{`Click Save`, "Save", "Save, then exit", `Click "Save, then exit"`},
		{`Click "Save"`, "Save", `Say "hi" now`, `Click "Say \"hi\" now"`},
		{`Press Go`, "Go", "Enter", `Press Go`},
		{`Type "Name" into Name`, "Name", "Full name", `Type "Name" into Full name`},
		{`Click Edit in the Edit row`, "Edit", "Change", `Click Change in the Edit row`},
		{`Click New tab`, "New tab", "Add page", `Click Add page`},
		{`Click the Save button`, "Save", "Apply", `Click the Apply button`},
		{`Verify that Total shows "Total"`, "Total", "Sum", `Verify that Sum shows "Total"`},
		{`If "OK" is visible, click it`, "OK", "Agree", `If "Agree" is visible, click it`},
		{`If "OK" is visible, click "OK"`, "OK", "Agree", `If "Agree" is visible, click "Agree"`},
		{`If "OK" is visible, click it, otherwise click "Back"`, "OK", "Agree", `If "Agree" is visible, click it, otherwise click "Back"`},
		{`Drag A to B`, "B", "C", `Drag A to C`},
		{`Click Save and check that "Save" is gone`, "Save", "Apply", `Click Apply and check that "Save" is gone`},
		{`Verify that the page shows "Save"`, "Save", "Apply", `Verify that the page shows "Save"`},
		{`Click Edit in the "Ann" row`, "Ann", "Bob", `Click Edit in the "Ann" row`},
		{`Select "Chad" from Country`, "Chad", "Mali", `Select "Chad" from Country`},
		{`Select "Chad"`, "Chad", "Mali", `Select "Chad"`},
		{`Log out`, "Log out", "Sign off now", `Log out`},
	} {
		if got, ok := Rename(c.line, c.old, c.name); got != c.want || ok != (c.want != c.line) {
			t.Errorf("%s, %s to %s: got %s, %v", c.line, c.old, c.name, got, ok)
		}
	}
}

func TestPasswords(t *testing.T) {
	for line, want := range map[string]string{
		`Log in as admin with password admin`:                   `Log in as admin with password ${P}`,
		`Log in as "x1" with password "x1".`:                    `Log in as "x1" with password "${P}".`,
		`Log in with ann/s3cret`:                                `Log in with ann/${P}`,
		`Log in as ann with password password`:                  `Log in as ann with password ${P}`,
		`Type "a \"b\"" into "Password or token"`:               `Type "${P}" into "Password or token"`,
		`Type "x" into Password and "x" into Confirm password`:  `Type "${P}" into Password and "${P}" into Confirm password`,
		`Put k-1 in the api-token box and check "k-1" is shown`: `Put ${P} in the api-token box and check "k-1" is shown`,
		`Set API key to "{{k}}"`:                                `Set API key to "${P}"`,
		`Enter "x" into css=#password`:                          `Enter "${P}" into css=#password`,
	} {
		found := Passwords(line)
		if len(found) != 1 {
			t.Errorf("%s: found %q", line, found)
			continue
		}
		if got, ok := ReplaceValue(line, found[0], "${P}"); !ok || got != want {
			t.Errorf("%s: got %s, %v", line, got, ok)
		}
	}
	for _, line := range []string{
		`Type ${P} into Password`, `Type a strong password into Password`, `Clear Password`, `Type "x" into Shipping`, `Click "Forgot password"`,
	} {
		if found := Passwords(line); found != nil {
			t.Errorf("%s: found %q", line, found)
		}
	}
}

func TestReplaceValueOfAnyField(t *testing.T) {
	if got, ok := ReplaceValue(`Type Code into Code`, "Code", "${C}"); !ok || got != `Type ${C} into Code` {
		t.Errorf("got %s, %v", got, ok)
	}
	if got, ok := ReplaceValue(`Click Code`, "Code", "${C}"); ok {
		t.Errorf("got %s", got)
	}
}

func TestSplit(t *testing.T) {
	for instruction, want := range map[string]string{
		"Go to http://127.0.0.1:8000/admin/, sign in as admin with password admin-pass-123, then check that Site administration is shown": "Go to http://127.0.0.1:8000/admin/|Sign in as admin with password admin-pass-123|Check that Site administration is shown",

		`open /. click Save and continue. bob is shown.`:                       `Open /|Click Save and continue|bob is shown`,
		`Set A to 1 and B to 2, wait for "Go" and click it`:                    `Set A to 1 and B to 2|Wait for "Go" and click it`,
		`Open /, if "OK" is visible, click it, then check that "Hi" is shown`:  `Open /|If "OK" is visible, click it|Check that "Hi" is shown`,
		`Check that Save is visible and enabled, then click Save`:              `Check that Save is visible and enabled|Click Save`,
		`In the dialog, type "a, b" into Name and click Save, then click Done`: `In the dialog, type "a, b" into Name and click Save|Click Done`,
		"1. Open /\r\n2) Type \"a\" into Name and hit Enter\r\n":               `Open /|Type "a" into Name and hit Enter`,
		"- Open /\n- Click Edit\n  in the Mug row\n\n• Click Save":             `Open /|Click Edit in the Mug row|Click Save`,
		"1. Open / 2. Type 3 into Amount 3. Click Save":                        `Open /|Type 3 into Amount|Click Save`,
		"Open /\nClick Save\nI should see \"Saved\"":                           `Open /|Click Save|I should see "Saved"`,
		"Step 1: Open /\nStep 2: Click Save":                                   `Open /|Click Save`,
	} {
		got, err := Split(instruction)
		if err != nil || !slices.Equal(got, strings.Split(want, "|")) {
			t.Errorf("%s\n got %q, %v", instruction, got, err)
		}
	}
	for instruction, want := range map[string]string{
		"": "empty",
		"Go to /, then make sure a new customer can order two things": "“make sure a new customer can order two things”",
		"1. Open /\n2. Frobnicate the widget":                         "“Frobnicate the widget”",
		"- Click Save\nfrobnicate the widget":                         "“frobnicate the widget”",
	} {
		if got, err := Split(instruction); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %q, %v", instruction, got, err)
		}
	}
}
