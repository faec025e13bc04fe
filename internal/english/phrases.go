package english

// phrases are the pieces of pattern that several rules share.
var phrases = map[string]string{
	"who": `i|we|you|he|she|they|[the|a] (user|admin|administrator|customer|visitor|tester|shopper|guest)`,
	"a":   `the|a|an`,

	// Auxiliaries. Each captures "not" at most once, so two negations never fit.
	"not":    `{not not|never|no longer}`,
	"adverb": `[now|still|also|then|eventually|already|finally]`,
	"modal":  `should|must|shall|will|does|do|did|can|to|ought to|needs to|has to|is expected to`,
	"do":     `$adverb [$not to|$modal $adverb [$not]|$not] $adverb`,
	"be": `($do (be|become|becomes|remain|remains|stay|stays|get|gets|have been)|` +
		`$adverb (is|are|was|were|am) $adverb [$not] [being]|(has|have) [$not] (been|become)) $adverb`,
	"have": `$do (has|have)`,

	"verify": `verify|check|assert|ensure|confirm|validate|expect|make sure|make certain|be sure|observe|notice|note|see|test|double-check`,
	"shows": `shows|show|displays|display|contains|contain|includes|include|lists|list|has|have|` +
		`{says says|say|reads|read|states|mentions|mention}`,
	"shown": `visible|displayed|shown|showing|present|listed|there|rendered|seen|found|in view`,
	"gone":  `hidden|invisible|gone|absent|missing|{removed removed|deleted|dismissed}`,
	"again": `again|anymore|any more|any longer|yet|now|too|as well|successfully|correctly`,
	"compare": `$be [exactly|equal to|exactly equal to]|$do (equals|equal|changes to|change to|updates to|update to)|` +
		`$do $shows exactly|$do {contains $shows}|$be {contains showing|displaying}|` +
		`$do {starts (starts|start|begins|begin) with}|$do {ends (ends|end) with}|` +
		`$do {matches (matches|match) [[the] (pattern|regex|regexp|regular expression)]}`,

	"page":    `[the|this] [current|web|whole] (page|screen|webpage|site|website|app|application|ui|browser|body) [text|content|body]`,
	"home":    `[the] (home page|homepage|front page|start page|landing page|main page|root|root url|base url)|the (site|website|app|application)`,
	"url":     `[the] [current|page|browser|page's] (url|{path path}|address bar|web address)|[the] (current|page|browser) (address|location)|[the] url {path path}`,
	"title":   `[the] (page|page's|browser|window|document|browser tab) title|[the] title of the (page|window|tab|document)|[the] {bare title}`,
	"window":  `[browser] (tab|window)|(popup|pop-up) window`,
	"native":  `[the|a|an|that] [browser|native|javascript|js] (dialog|dialogue|alert|prompt|confirm|confirmation|popup|pop-up) [dialog|dialogue|box|popup|prompt|alert]`,
	"login":   `(log|sign) [back] (in|on)|login|signin|logon|log-in|sign-in|authenticate`,
	"user":    `[the] (user|username|user name|user id|login|email|e-mail|email address|name|account)`,
	"pass":    `[the|a|his|her|their|my] (password|pass|pwd|passcode|passphrase)`,
	"click":   `click|tap|left-click|left click|single-click|single click`,
	"type":    `type|retype|re-type|re-enter|enter|write|put|input|insert|paste|key|provide|supply|specify`,
	"fill":    `fill [in|out|up]|populate|complete`,
	"choose":  `select|choose|pick`,
	"in":      `in|inside|inside of|within`,
	"seconds": `{unit ms|millisecond|milliseconds|s|sec|secs|second|seconds|m|min|mins|minute|minutes}`,
	"time":    `(<.amount> $seconds|<.amount>)`,
	"arrow":   `>|->|→|»`,
	// What a click is for. It has room for no name or value, which would be dropped.
	"purpose": `(submit|save|confirm|continue|proceed|open|close|add|search|send|finish|apply|dismiss|expand|collapse|create|delete|remove|edit|` +
		`reveal|run|sort|filter|download|export|accept|cancel|log in|sign in|log out|sign out) [it|them|(the|a|an|your|my) <.object> [<.object>]]`,

	"send":    `send|sends|sent|make|makes|call|calls|calling|sending|issue|issues|perform|performs|do`,
	"answers": `$do (returns|return|returned|answers|answer|answered|responds|respond|responded|replies|reply|gives|give|yields|fails|fail|has status|have status|is rejected|is refused) [with]`,
	"reason": `ok|created|accepted|no content|moved permanently|found|see other|not modified|bad request|unauthorized|unauthorised|forbidden|not found|` +
		`method not allowed|conflict|gone|unprocessable (entity|content)|too many requests|internal server error|service unavailable`,
	"jsonpath": `[the] [value (at|of)|json path|jsonpath] <.path> [in the response]|[the] {member (response|json) (field|property)} <.path>|` +
		`[the] (response [body|json]|{vague body|json|it})`,
	"bound": `exactly|{least at least|no less than|no fewer than}|{most at most|no more than}|{more more than|greater than|above|over}|{less less than|fewer than|below|under}`,
	"items": `item|items|element|elements|entry|entries|value|values|member|members|result|results|match|matches|character|characters`,
}

// Words by the part that they play in telling clauses, names and values apart.
var (
	articles = newSet("the a an")

	// strongVerbs start a new clause after "and" or a comma, whatever came before.
	strongVerbs = newSet(`click tap press hit double-click right-click doubleclick hover tick untick uncheck
		navigate visit verify assert ensure expect wait scroll`)
	// stepVerbs are all the words that an action may start with.
	stepVerbs = newSet(`click tap press hit push double-click right-click doubleclick left-click hover tick untick
		uncheck navigate visit verify assert ensure expect wait scroll check confirm validate make go open browse
		load reload refresh return switch close type retype re-type re-enter enter write put input insert paste fill populate complete set
		change update replace clear empty erase select choose pick deselect unselect toggle turn enable disable
		submit search log sign login logout upload attach drag drop move accept dismiss cancel remember save store
		note capture record take follow expand collapse focus append add leave pause sleep provide answer mouse`)
	// otherVerbs are commands that have no rule. Left inside a value they would be typed, not done.
	otherVerbs = newSet(`continue proceed delete remove create edit send apply finish publish register buy pay try
		see look find download print sort filter view test do run retry repeat rename copy use get exit quit`)

	// linkingVerbs show that words make a claim instead of naming something.
	linkingVerbs = newSet(`is are was were be been becomes has have should must shall does shows contains says reads
		displays includes equals matches appears disappears exists remains stays`)
	negations = newSet("not never nor neither")
	// subordinators start a clause that a name or value must not swallow.
	subordinators = newSet("if unless until while except whenever otherwise else because then")
	// hedges would make an absence check look for words that were never meant as text.
	hedges = newSet(`and or , nor but any anything anyone either when after before once anymore longer again yet than
		more other else only all every each some same duplicate twice times which that who where without`)
)
