package english

// FormatLogin writes the step that logs in with a username, which is a template, and a password that is a ${NAME}.
func FormatLogin(username, password string) string {
	return "Log in with username " + quote(username) + " and password " + password
}
