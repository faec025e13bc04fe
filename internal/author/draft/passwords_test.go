package draft

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/darn/darn/internal/secret"
	"github.com/darn/darn/internal/settings"
)

func TestSecretsOfTheProjectKeepTheirNames(t *testing.T) {
	project := Project{Dir: t.TempDir(), Redactor: &secret.Redactor{}, Env: settings.Env{"SHOP_PASSWORD": "otter-pond-4", "API_TOKEN": "tk-9f8e7d6c", "CITY": "Oslo-West-1"}}
	if err := os.WriteFile(filepath.Join(project.Dir, ".env"), []byte("SHOP_PASSWORD=otter-pond-4\nAPI_TOKEN=tk-9f8e7d6c\nCITY=Oslo-West-1\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	project.Redactor.Add("tk-9f8e7d6c")
	d, err := New(project)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range [][2]string{
		{d.ReferToPassword("ann", "otter-pond-4"), "${SHOP_PASSWORD}"},
		{d.ReferToPassword("bob", "tiger-lily-9"), "${BOB_PASSWORD}"},
		{d.WithoutEchoes(`Type "tk-9f8e7d6c" into Key`), `Type "${API_TOKEN}" into Key`},
		{d.WithoutEchoes(`Type "Oslo-West-1" into City`), `Type "Oslo-West-1" into City`},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}
