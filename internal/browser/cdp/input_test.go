package cdp

import (
	"testing"

	"github.com/darn/darn/internal/browser"
)

// recorder lists events in the title.
func recorder(types, describe string) string {
	return `<script>for (const type of "` + types + `".split(" "))
		addEventListener(type, e => document.title += " " + type + ":" + (` + describe + `))</script>`
}

func TestKeys(t *testing.T) {
	v := open(t, shell, site{"/": `<textarea></textarea><input>` +
		recorder("keydown keypress input keyup", `e.data ?? [e.key, e.code, e.keyCode, e.shiftKey]`)})
	v.click("textarea")
	v.ok(v.tab.Press(v.ctx, "A"))
	v.equal(v.eval(v.main, `document.title`), "keydown:A,KeyA,65,true keypress:A,KeyA,65,true input:A keyup:A,KeyA,65,true")
	value := func() any { return v.eval(v.main, `document.activeElement.value`) }
	v.ok(v.tab.Press(v.ctx, "+", "é", "😀", " ", "Enter", "Shift+1", "x", "Backspace", "Home", "日"))
	v.equal(value(), "A+é😀 \n日!")
	v.ok(v.tab.Press(v.ctx, "ControlOrMeta+a", "z"))
	v.equal(v.tab.Press(v.ctx, "y", "Nope") != nil, true)
	v.equal(value(), "z")
	v.ok(v.tab.Press(v.ctx, "Tab"))
	v.eval(v.main, `document.title = ""`)
	v.ok(v.tab.Insert(v.ctx, "pasted"))
	v.equal(value(), "pasted")
	v.equal(v.eval(v.main, `document.title`), "input:pasted")
}

func TestMacEditingCommands(t *testing.T) {
	v := &visit{TB: t}
	for key, want := range map[string]string{
		"ControlOrMeta+a": "[selectAll]", "Shift+Alt+ArrowLeft": "[moveWordLeftAndModifySelection]",
		"Meta+Shift+z": "[redo]", "Backspace": "[deleteBackward]", "a": "[]",
	} {
		chord, err := browser.ParseChord(key, true)
		v.ok(err)
		v.equal(keyEvents(chord, true)[len(chord.Modifiers)].Commands, want)
	}
}

func TestClicks(t *testing.T) {
	onBoth(t, func(t *testing.T, d *Driver) {
		v := open(t, d, site{"/": `<button>b</button>` + recorder("click dblclick contextmenu", `e.isTrusted && e.target.localName`)})
		down, up := v.at(browser.Down, "button"), v.at(browser.Up, "button")
		down2, up2 := down, up
		down2.Clicks, up2.Clicks = 2, 2
		v.ok(v.tab.Mouse(v.ctx, v.at(browser.Move, "button"), down, up, down2, up2))
		down.Right, up.Right = true, true
		v.ok(v.tab.Mouse(v.ctx, down, up))
		v.click("button")
		v.equal(v.eval(v.main, `document.title`), "click:button click:button dblclick:button contextmenu:button click:button")
		v.equal(v.eval(v.main, `matchMedia("(hover: hover)").matches && document.hasFocus()`), true)
	})
}

func TestInputInACrossSiteFrame(t *testing.T) {
	onBoth(t, func(t *testing.T, d *Driver) {
		v := open(t, d, site{
			"/":      `<iframe src=OTHER/field></iframe>`,
			"/field": `<form action=/done target=_top><input name=q style="position: fixed; inset: 0; width: 100%; height: 100%"></form>`,
			"/done":  ``,
		})
		inner := v.frames(2)[1]
		// Clicks reach another process only once its frame has been drawn.
		v.until(func() any { v.click("iframe"); return v.eval(inner, `document.activeElement.name`) }, "q")
		v.ok(v.tab.Press(v.ctx, "h", "i", "Enter"))
		v.expect(v.main, `location.search`, "?q=hi")
	})
}

func TestDrags(t *testing.T) {
	onBoth(t, func(t *testing.T, d *Driver) {
		v := open(t, d, site{"/": `<style>p { height: 60px; user-select: none }</style>
			<p id=native draggable=true ondragstart="event.dataTransfer.setData('text', 'cargo')">a<p id=plain>b
			<p id=bin ondragover="event.preventDefault()" ondrop="event.preventDefault()">c` +
			recorder("drop dragend mouseup", `e.target.id + (e.dataTransfer?.getData("text") ?? "")`)})
		for _, c := range [][3]string{
			{"#native", "#bin", "drop:bincargo dragend:native"}, {"#plain", "#bin", "mouseup:bin"},
			{"#native", "#plain", "dragend:native"}, {"#native", "#bin", "drop:bincargo dragend:native"},
		} {
			v.eval(v.main, `document.title = ""`)
			v.ok(v.tab.Mouse(v.ctx, v.at(browser.Move, c[0]), v.at(browser.Down, c[0])))
			v.ok(v.tab.Mouse(v.ctx, v.at(browser.Move, c[1]), v.at(browser.Up, c[1])))
			v.equal(v.eval(v.main, `document.title`), c[2])
		}
	})
}
