package formats

import (
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/taut/taut/internal/gen/gentest"
)

// TestGeneratedCode runs the other tests again, in a copy of the package with
// generated code for every format.
func TestGeneratedCode(t *testing.T) {
	files := map[string]string{"need_test.go": "package formats\n\nfunc init() { needGenerated = true }\n"}
	err := fs.WalkDir(os.DirFS("."), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || path == "generated_test.go" {
			return err
		}
		data, err := os.ReadFile(path)
		files[path] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	m := gentest.NewModule(t, files)
	m.Generate(strings.Fields(`PcapHeader PcapRecord PcapngBlock Ethernet DHCP TLSRecord QUICPacket MQTTPacket
		ModbusRequest ModbusResponse CANFrame PNG MP4 ELFHeader`), "bitpack")
	if out := m.MustGo("test", "-v", "."); !strings.Contains(out, "--- PASS: TestMQTT ") {
		t.Errorf("the tests did not run:\n%s", out)
	}
}
