package browser

import "strings"

// networkErrors pairs parts of Chromium's and Firefox's codes with their meaning.
var networkErrors = [][2]string{
	{"CONNECTION_REFUSED", "the connection was refused"},
	{"NAME_NOT_RESOLVED", "the host name is unknown"},
	{"UNKNOWN_HOST", "the host name is unknown"},
	{"_CERT", "the certificate is not trusted"},
	{"EMPTY_RESPONSE", "the server hung up without an answer"},
	{"CONNECTION_RESET", "the connection was reset"},
	{"NET_RESET", "the connection was reset"},
	{"TIMED_OUT", "the connection timed out"},
	{"NET_TIMEOUT", "the connection timed out"},
	{"TOO_MANY_REDIRECTS", "it redirects without end"},
	{"REDIRECT_LOOP", "it redirects without end"},
	{"PROXY", "the proxy failed"},
	{"UNSAFE_PORT", "browsers refuse to use that port"},
	{"PORT_ACCESS_NOT_ALLOWED", "browsers refuse to use that port"},
	{"HTTP_RESPONSE_CODE_FAILURE", "the server answered with an error and no page"},
	{"INVALID_AUTH_CREDENTIALS", "the server wants a user name and password"},
}

// Explain puts the common network errors in words, and keeps the code to search for.
func Explain(code string) string {
	for _, known := range networkErrors {
		if strings.Contains(code, known[0]) {
			return known[1] + " (" + code + ")"
		}
	}
	return code
}
