package setup

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// role is one of the three agents. Its instructions are in files/NAME.md.
type role struct {
	name, description string
	// tools are the built-in tools that it gets in Claude Code, besides darn's.
	tools string
}

var roles = []role{
	{"darn-planner", "Explores a web app with darn and writes a test plan. Use it to decide what to test.", "Read, Glob, Grep, Write"},
	{"darn-generator", "Turns a test plan or a request into verified darn specs. Use it to write web and API tests.", "Read, Glob, Grep"},
	{"darn-healer", "Runs darn specs, repairs those that a UI change broke and reports real bugs. Use it when specs fail.", "Read, Glob, Grep, Edit"},
}

func (r role) instructions() string { return embedded(r.name+".md") + "\n" + embedded("trust.md") }

// loop is a coding agent that --loop can name, and where it keeps its agents and MCP servers.
type loop struct {
	// path is where a role's file goes, with %s for its name.
	path    string
	agent   func(role) string
	servers []wanted
	// consent says what the user must allow before the host reads these files.
	consent string
}

func markdown(r role, fields ...string) string {
	return "---\n" + strings.Join(fields, "\n") + "\n---\n\n" + r.instructions()
}

var loops = map[string]loop{
	"claude": {
		path: ".claude/agents/%s.md",
		agent: func(r role) string {
			return markdown(r, "name: "+r.name, "description: "+r.description, "tools: "+r.tools+", mcp__darn__"+strings.Join(Tools, ", mcp__darn__"))
		},
		servers: []wanted{jsonServer(".mcp.json", "mcpServers", `{"command": "darn", "args": ["mcp"]}`)},
		consent: "Approve the server darn when Claude Code asks.",
	},
	"codex": {
		path: ".codex/agents/%s.toml",
		agent: func(r role) string {
			return fmt.Sprintf("name = %q\ndescription = %q\ndeveloper_instructions = '''\n%s'''\n", r.name, r.description, r.instructions())
		},
		servers: []wanted{tomlServer(".codex/config.toml")},
		consent: "Codex reads .codex/ only in a project that you trust, so say yes when it asks.",
	},
	"copilot": {
		path: ".github/agents/%s.agent.md",
		agent: func(r role) string {
			return markdown(r, "name: "+r.name, "description: "+r.description, `tools: ["read", "search", "edit", "darn/*"]`)
		},
		// VS Code reads the first, and Copilot's command line the second.
		servers: []wanted{
			jsonServer(".vscode/mcp.json", "servers", `{"type": "stdio", "command": "darn", "args": ["mcp"]}`),
			jsonServer(".github/mcp.json", "mcpServers", `{"type": "stdio", "command": "darn", "args": ["mcp"], "tools": ["*"], "timeout": 600000}`),
		},
		consent: "Copilot starts the server only in a folder that you trust, so say yes when it asks.",
	},
	"cursor": {
		path:  ".cursor/agents/%s.md",
		agent: func(r role) string { return markdown(r, "name: "+r.name, "description: "+r.description) },
		// Cursor does not promise to start a server in the project's folder.
		servers: []wanted{jsonServer(".cursor/mcp.json", "mcpServers", `{"type": "stdio", "command": "darn", "args": ["mcp", "--dir", "${workspaceFolder}"]}`)},
		consent: "Turn on the server darn in Cursor's MCP settings.",
	},
	"opencode": {
		path:    ".opencode/agents/%s.md",
		agent:   func(r role) string { return markdown(r, "description: "+r.description, "mode: subagent") },
		servers: []wanted{jsonServer("opencode.json", "mcp", `{"type": "local", "command": ["darn", "mcp"], "enabled": true, "timeout": 600000}`)},
	},
}

// Consent says what the user must allow before a coding agent reads its new files, if anything.
func Consent(name string) string { return loops[name].consent }

// Tools are the server's tools that the agents are allowed.
var Tools = []string{
	"audit_specs", "close_page", "create_test_requirement_template", "explain_steps", "export_specs", "get_testing_capabilities", "heal_specs", "list_specs",
	"open_page", "perform_steps", "read_failure", "read_page", "run_specs", "save_spec", "take_screenshot",
}

// Loops lists the coding agents that can be set up.
func Loops() []string { return slices.Sorted(maps.Keys(loops)) }

// Agents writes a planner, a generator and a healer for a coding agent, and registers the server with it.
func Agents(dir, name string) ([]File, error) {
	chosen, known := loops[name]
	if !known {
		return nil, &plan.InputError{Message: fmt.Sprintf("there is no loop %q", name), Hint: "Use one of: " + strings.Join(Loops(), ", ") + "."}
	}
	var all []wanted
	for _, r := range roles {
		all = append(all, wanted{path: fmt.Sprintf(chosen.path, r.name), text: chosen.agent(r)})
	}
	return write(dir, append(all, chosen.servers...))
}
