package plan

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Device is a phone, tablet or computer that the browser can emulate.
type Device struct {
	Name string `json:"name"`
	// Width and Height are the size of the viewport in CSS pixels. Scale is the device pixel ratio.
	Width  int     `json:"width"`
	Height int     `json:"height"`
	Scale  float64 `json:"scale"`
	// Mobile is true of a touch screen whose browser heeds <meta name="viewport">.
	Mobile bool `json:"mobile"`
	// UserAgent is empty for a computer, which keeps the browser's own.
	UserAgent string `json:"user_agent"`
}

func apple(name, system string, width, height int, scale float64) Device {
	return Device{name, width, height, scale, true, "Mozilla/5.0 (" + system + " 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.5 Mobile/15E148 Safari/604.1"}
}

func iPhone(model string, width, height int, scale float64) Device {
	return apple("iPhone "+model, "iPhone; CPU iPhone OS", width, height, scale)
}

func iPad(name string, width, height int) Device {
	return apple(name, "iPad; CPU OS", width, height, 2)
}

func android(name string, width, height int, scale float64) Device {
	return Device{name, width, height, scale, true, "Mozilla/5.0 (Linux; Android 14; " + name + ") AppleWebKit/537.36 (KHTML, like Gecko) Chrome/130.0.0.0 Mobile Safari/537.36"}
}

// Devices are all the devices that darn can emulate. Phones and tablets are in portrait orientation.
var Devices = []Device{
	iPhone("SE", 375, 553, 2), iPhone("12", 390, 664, 3), iPhone("13", 390, 664, 3), iPhone("14", 390, 664, 3), iPhone("14 Pro", 393, 660, 3),
	iPhone("15", 393, 659, 3), iPhone("15 Pro", 393, 659, 3), iPhone("15 Pro Max", 430, 739, 3),
	iPhone("16", 393, 659, 3), iPhone("16 Pro", 402, 681, 3), iPhone("16 Pro Max", 440, 763, 3),
	android("Pixel 5", 393, 727, 2.75), android("Pixel 7", 412, 839, 2.625), android("Pixel 8", 412, 839, 2.625), android("Galaxy S24", 360, 700, 3),
	iPad("iPad", 810, 1080), iPad("iPad Mini", 768, 1024), iPad("iPad Air", 820, 1180), iPad("iPad Pro", 834, 1194),
	{Name: "Desktop", Width: 1280, Height: 720, Scale: 1}, {Name: "Laptop", Width: 1440, Height: 800, Scale: 2}, {Name: "Full HD", Width: 1920, Height: 1080, Scale: 1},
}

// usualDevices maps a general word, such as "tablet", to the device that darn uses for it.
var usualDevices = map[string]string{"phone": "iPhone 15", "mobile": "iPhone 15", "iphone": "iPhone 15", "android": "Pixel 8", "tablet": "iPad"}

// DeviceNamed finds a device whatever the case and spacing of its name. With "landscape" after the name, a phone's or
// tablet's width and height are swapped.
func DeviceNamed(name string) (Device, error) {
	key := func(text string) string { return strings.Join(strings.Fields(strings.ToLower(text)), "") }
	wanted, turned := strings.CutSuffix(key(name), "landscape")
	if usual, ok := usualDevices[wanted]; ok {
		wanted = key(usual)
	}
	var names []string
	for _, device := range Devices {
		if names = append(names, device.Name); key(device.Name) != wanted {
			continue
		}
		if turned && device.Mobile {
			device.Name, device.Width, device.Height = device.Name+" landscape", device.Height, device.Width
		}
		return device, nil
	}
	return Device{}, fmt.Errorf("darn knows no device %q. It has: %s", name, strings.Join(names, ", "))
}

var size = regexp.MustCompile(`^([1-9]\d{1,3})\s*(?:px)?\s*(?:[xX×*,]|by)\s*([1-9]\d{1,3})\s*(?:px|pixels)?$`)

// Size reads a width and a height, such as 375x667.
func Size(text string) (width, height int, err error) {
	m := size.FindStringSubmatch(text)
	if m == nil {
		return 0, 0, fmt.Errorf("%q is not a size such as 375x667", text)
	}
	width, _ = strconv.Atoi(m[1]) // the pattern admits only digits
	height, _ = strconv.Atoi(m[2])
	return width, height, nil
}

var coordinates = regexp.MustCompile(`^([-+]?\d+(?:\.\d+)?)\s*,\s*([-+]?\d+(?:\.\d+)?)$`)

// Coordinates reads a latitude and a longitude, such as 48.85, 2.35.
func Coordinates(text string) (latitude, longitude float64, err error) {
	if m := coordinates.FindStringSubmatch(text); m != nil {
		latitude, _ = strconv.ParseFloat(m[1], 64) // the pattern admits only numbers
		longitude, _ = strconv.ParseFloat(m[2], 64)
		if max(latitude, -latitude) <= 90 && max(longitude, -longitude) <= 180 {
			return latitude, longitude, nil
		}
	}
	return 0, 0, fmt.Errorf("%q is not a latitude up to 90 and a longitude up to 180, such as 48.85, 2.35", text)
}
