package match

import (
	"strings"
	"testing"
)

func TestCompareNames(t *testing.T) {
	for _, group := range []struct {
		title       string
		least, most relation
		pairs       string
	}{
		{"the same name", identical, identical, `Save=SAVE; Email=Email: *; Log out=Logout; Cart (2)=Cart (3); Cart=Cart (1);
			Issues 0=Issues 1; Pull Requests 9=Pull Requests 10; 3 Open=4 Open; 1 item left=2 items left; Inbox 99+=Inbox 3;
			Cart, 1 item=Cart, 2 items; Issues0=Issues1; Don’t save=Don't save`},
		{"a rewording", equivalent, equivalent, `Log in=Sign in; Username=Your user name; Place order=Place your order; Delete=Remove;
			Add to cart=Add to basket; Email=E-mail address; Surname=Last name; ZIP code=Postcode; Next=Continue; Log off=Sign out;
			Sign up=Create an account; New issue=Create issue; Settings=Preferences; Buy now=Purchase; Turn off alerts=Disable notifications;
			Save address=Adresse speichern; Password=Enter your password; Confirm password=Repeat password; ×=Close; Next ›=Next;
			Forgot password?=Lost your password?; Search…=Search; Logged out=Signed out`},
		{"a likely rewording", extended, akin, `Save=Save changes; Save=Update; Submit=Send; Cart=View cart; Orders=Returns & Orders;
			Send=Send invoice; Pay=Pay $30; Close=Cancel; Publish=Publish post; Remove=Remove from cart; Delete user=Delete item; Rename sheet=Rename file`},
		{"another meaning", opposed, contrasting, `Save=Delete; Enable=Disable; Submit=Submit all; Publish=Unpublish; Save=Don't save;
			Order 1001=Order 1002; Page 2=Page 3; Item 1=Item 2; Address line 1=Address line 2; 30 days=60 days; Pay $30=Pay $39;
			Invoice (2023)=Invoice (2024); Delete 3 items=Delete 30 items; Delete user=Delete group; Delete file=Delete folder;
			Log in=Log out; Sign in=Sign up; Follow=Following; Follow=Unfollow; Subscribe=Subscribed; Save=Save draft; Save=Save as;
			Save=Save and close; Reply=Reply all; Delete=Delete permanently; Delete selected=Delete all; Accept all=Reject all;
			Move up=Move down; Zoom in=Zoom out; Next=Previous; Import=Export; Upload=Download; Approve=Reject; Archive=Delete;
			First name=Last name; Billing address=Shipping address; Password=Confirm password; New password=Old password;
			Price low to high=Price high to low; Copy to=Copy from; Encrypt=Unencrypt; Compress=Decompress; Refundable=Non-refundable;
			Visible=Invisible; Total=Subtotal; Pay now=Pay later; Show password=Hide password; +=-; Add=Remove; Save=Löschen;
			Make public=Make private; Yes=No; With milk=Without milk; Select all=Deselect all; Publish=Invite people; -5=5; 1.5=15;
			Notifications on=Notifications off; Open issue=Close issue; Email=Phone;
			Share=Share publicly; Add=Add 10; Approve=Approve both; Submit=Submit for review; Confirm=Confirm deletion;
			Merge=Squash and merge; Disable=Disable account; Delete item=Delete items; Delete=Delete files; Save=Submit; Issue 3=Issue 4; Sign in=Sign in with Acme; Cancel=Cancel order; Add to cart=Add to wishlist`},
		{"no rewording", opposed, overlapping, `Blue mug=Blue plate; Plan A=Plan B; From=To; Delete Ann=Delete Bob; Download=Downloads;
			Sign in with Google=Sign in with Apple; Pay in $=Pay in €; C++=C#; 保存=删除; Export CSV=Export PDF; 👍=👎`},
	} {
		for pair := range strings.SplitSeq(group.pairs, ";") {
			a, b, _ := strings.Cut(strings.TrimSpace(pair), "=")
			for _, names := range [][2]string{{a, b}, {b, a}} {
				if got := compareNames(readPhrase(names[0]), readPhrase(names[1])).relation; got < group.least || got > group.most {
					t.Errorf("%q to %q should be %s (%d to %d), got relation %d", names[0], names[1], group.title, group.least, group.most, got)
				}
			}
		}
	}
}

func TestLexiconIsConsistent(t *testing.T) {
	seen, section := map[string]bool{}, ""
	for line := range strings.Lines(lexiconText) {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		if line[0] == '[' {
			section = line
			continue
		}
		english, foreign, _ := strings.Cut(line, "|")
		for _, spelling := range append(spellings(english), spellings(foreign)...) {
			switch {
			case section == "[akin]":
				if lexicon().terms[spelling].concept != spelling {
					t.Errorf("%q is listed as akin but is not the first spelling of a concept", spelling)
				}
			case seen[spelling]:
				t.Errorf("%q is defined twice", spelling)
			case strings.Join(splitWords(spelling), " ") != spelling:
				t.Errorf("%q can never be read from a name", spelling)
			}
			seen[spelling] = true
		}
	}
}

func TestReworded(t *testing.T) {
	for _, c := range []struct{ expected, lines, want string }{
		{"Order placed", "Shop|Your order has been placed|Help", "Your order has been placed"},
		{"Profile saved", "Profile|Profile updated successfully", "Profile updated successfully"},
		{"User deleted", "Users|The user was removed.", "The user was removed."},
		{"Signed in as Ann", "Logged in as Ann", "Logged in as Ann"},
		{"Welcome, Ann", "Hello Ann!", "Hello Ann!"},
		{"Signed in as Ann", "Signed in as Bob", ""},
		{"Table booked", "Table not booked|Book table", ""},
		{"Order placed", "Order failed|Order", ""},
		{"Total $30.00", "Total $39.00|Total", ""},
		{"2 results", "3 results", ""},
		{"Payment accepted", "Payment declined", ""},
		{"Saved", "Saved", ""},
		{"", "Anything", ""},
	} {
		if got, ok := Reworded(c.expected, strings.Split(c.lines, "|")); got != c.want || ok != (c.want != "") {
			t.Errorf("Reworded(%q, %q) = %q, %v; want %q", c.expected, c.lines, got, ok, c.want)
		}
	}
}

func FuzzNames(f *testing.F) {
	f.Add("Cart (2)", "ed 1")
	f.Add("signed in", "un-")
	f.Fuzz(func(_ *testing.T, a, b string) {
		was := sketch("button")[0]
		was.Name, was.Row, was.Dialog, was.Icon, was.Href = a, b, a, b, a
		is := was
		is.Name, is.Row, is.Dialog, is.Icon = b, a, b, a
		recorded := recordAt(append(sketch(""), was, is), 0)
		Heal(Question{Target: recorded, Candidates: append(sketch(""), is)})
		Reworded(a, []string{b})
	})
}
