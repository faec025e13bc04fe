package model

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// longestName keeps names readable and file names legal. It is in bytes.
const longestName = 72

// snake makes a snake_case identifier of any text. The fallback is used for a text with no letters or digits, and as a
// prefix for one that starts with a digit.
func snake(text, fallback string) string {
	text = strings.NewReplacer("'", "", "’", "").Replace(text)
	// Go through upper case, so that two different names can never give the same UPPER_CASE constant.
	text = norm.NFKC.String(strings.ToLower(strings.ToUpper(norm.NFKC.String(text))))
	words := strings.FieldsFunc(text, func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Nd, unicode.Mn, unicode.Mc) || unicode.In(r, unicode.Pattern_Syntax, unicode.Variation_Selector)
	})
	if len(words) == 0 || !unicode.IsLetter([]rune(words[0])[0]) {
		words = append([]string{fallback}, words...)
	}
	name := strings.Join(words, "_")
	if len(name) > longestName {
		name = strings.ToValidUTF8(name[:longestName], "")
		if cut := strings.LastIndex(name, "_"); cut > 0 {
			name = name[:cut]
		}
	}
	return name
}

// alike reports whether two names differ only in their underscores. Such names may collide in camel case, and do in
// Robot Framework.
func alike(a, b string) bool { return joined(a) == joined(b) }

// pick returns the first candidate that is free, or else the last with a number.
func pick(taken func(string) bool, candidates ...string) string {
	candidates = slices.DeleteFunc(slices.Clone(candidates), func(name string) bool { return name == "" })
	for _, name := range candidates {
		if !taken(name) {
			return name
		}
	}
	for n := 2; ; n++ {
		if name := candidates[len(candidates)-1] + "_" + strconv.Itoa(n); !taken(name) {
			return name
		}
	}
}

var roleWords = strings.Fields("field input box textbox textarea button link checkbox radio dropdown select combobox option")

// stem drops the word for an element's role: username_field gives username.
func stem(name string) string {
	words := strings.Split(name, "_")
	for i := len(words) - 1; i > 0; i-- {
		_, err := strconv.Atoi(words[i])
		if slices.Contains(roleWords, words[i]) {
			return strings.Join(slices.Delete(words, i, i+1), "_")
		} else if err != nil {
			break
		}
	}
	return name
}

// commands are verbs. A button whose label starts with one gives its method that name: save, and not click_save.
var commands = strings.Fields(`accept add apply approve archive authorize buy cancel change checkout clear close confirm create
	decline delete dismiss download edit execute export hide invite load log login logout mark pay place proceed publish register
	reject remove rename reset save search send show sign start subscribe update upload view`)

func isCommand(name string) bool {
	word, _, _ := strings.Cut(name, "_")
	return slices.Contains(commands, word)
}

// Words turns a name back into words.
func Words(name string) string { return strings.ReplaceAll(name, "_", " ") }

// Pascal spells a name for a class: login_page gives LoginPage.
func Pascal(name string) string {
	var out strings.Builder
	for word := range strings.SplitSeq(name, "_") {
		if runes := []rune(word); len(runes) > 0 {
			out.WriteString(string(unicode.ToUpper(runes[0])) + string(runes[1:]))
		}
	}
	return out.String()
}

// Camel spells a name for a member or a variable: log_in gives logIn.
func Camel(name string) string {
	head, rest, _ := strings.Cut(name, "_")
	return head + Pascal(rest)
}

// UpperSnake spells a name for a constant: save_button gives SAVE_BUTTON.
func UpperSnake(name string) string {
	if upper := strings.ToUpper(name); upper != name {
		return upper
	}
	// In a script with no capitals, such as Japanese, the constant would have the same name as its accessor.
	return name + "_LOCATOR"
}
