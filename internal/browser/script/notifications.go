package script

// Notifications has Notification.permission agree with the permission that was set. A headless browser says "denied" whatever that is.
func Notifications(granted bool) string {
	state := map[bool]string{true: "granted", false: "denied"}[granted]
	return `globalThis.Notification && Object.defineProperty(Notification, "permission", { get: () => "` + state + `", configurable: true })`
}
