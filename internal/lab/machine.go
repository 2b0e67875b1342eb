package lab

import (
	"cmp"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/taut/taut/internal/lab/result"
)

func describeMachine(goVersion string) result.Machine {
	return result.Machine{
		CPU:   cmp.Or(strings.TrimSpace(cpuName()), "unknown"),
		Cores: runtime.GOMAXPROCS(0), // unlike NumCPU, it heeds a container's limit
		OS:    runtime.GOOS,
		Arch:  runtime.GOARCH,
		Go:    goVersion,
	}
}

// cpuName returns "" if the system does not say.
func cpuName() string {
	switch runtime.GOOS {
	case "windows":
		return os.Getenv("PROCESSOR_IDENTIFIER")
	case "darwin":
		name, _ := exec.Command("/usr/sbin/sysctl", "-n", "machdep.cpu.brand_string").Output()
		return string(name)
	}
	info, _ := os.ReadFile("/proc/cpuinfo")
	if match := regexp.MustCompile(`(?m)^(?:model name|Model|cpu|CPU part)\s*:(.*)`).FindSubmatch(info); match != nil {
		return string(match[1])
	}
	return ""
}

func ownModule() result.Module {
	module := result.Module{Path: "github.com/taut/taut", Version: "(devel)"}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Replace == nil {
		module.Version = cmp.Or(info.Main.Version, module.Version)
	}
	return module
}
