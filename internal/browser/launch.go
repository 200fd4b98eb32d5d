package browser

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/localbrowse/localbrowse/internal/dirs"
)

const launchTimeout = time.Minute

// deadEnd is the proxy of everything but the tabs that read the web, so that Chromium's own calls and the user's
// files reach no one. Its name never resolves.
const deadEnd = "http://nowhere.invalid"

// disabledFeatures replaces Playwright's list, since Chromium heeds only the last one.
var disabledFeatures = []string{
	// Playwright relies on these being off.
	"AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "PaintHolding", "RenderDocument",
	"ThirdPartyStoragePartitioning", "HttpsUpgrades", "AutoDeElevate", "BlockOriginHeaderModificationOnRedirect",
	"AvoidCorsURLLoaderRestartOnRedirect", "msForceBrowserSignIn", "msEdgeUpdateLaunchServicesPreferredVersion",
	// These call out, or load what nobody asked for.
	"AutofillServerCommunication", "DialMediaRouteProvider", "GlobalMediaControls", "LensOverlay", "MediaRouter",
	"NetworkTimeServiceQuerying", "OptimizationHints", "Prerender2", "Translate", "AimEnabled",
	// These start a process for each window, to draw controls that nobody uses.
	"InitialWebUI", "WebUIReloadButton", "WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "PreloadTopChromeWebUI",
}

var flags = []string{
	// Only the gate resolves names, and nothing goes round it over UDP.
	"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
	"--webrtc-ip-handling-policy=disable_non_proxied_udp",
	"--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
	"--disable-quic",
	"--no-pings",
	"--disable-domain-reliability",
	"--disable-features=" + strings.Join(disabledFeatures, ","),

	"--autoplay-policy=user-gesture-required",
	"--disable-gpu",
	"--js-flags=--max-old-space-size=1024",
	// Without this, Chromium does not tell its command line, which names its profile.
	"--enable-automation",
}

// textOnlyFlags are for reading. A page that is acted on needs its icons.
var textOnlyFlags = []string{
	// This replaces Playwright's own settings, which tell pages that there is a mouse, so it repeats them.
	"--blink-settings=imagesEnabled=false,primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
	"--disable-remote-fonts",
}

// proxyAt sends everything to a proxy, even loopback and link-local addresses, which Chromium would dial itself.
func proxyAt(server string) *playwright.Proxy {
	return &playwright.Proxy{Server: server, Bypass: new("<-loopback>")}
}

func launchOptions(program string, headed bool, userID int) playwright.BrowserTypeLaunchOptions {
	return playwright.BrowserTypeLaunchOptions{
		ExecutablePath:    &program,
		Headless:          new(!headed),
		Args:              slices.Concat(flags, textOnlyFlags),
		IgnoreDefaultArgs: []string{"--disable-popup-blocking", "--disable-ipc-flooding-protection"},
		Proxy:             proxyAt(deadEnd),
		// Chromium refuses to start its sandbox for root.
		ChromiumSandbox: new(userID != 0),
		// A terminal sends Ctrl-C to the driver too, which must wait for Close.
		HandleSIGINT: new(false),
		// Downloads are off, so this stays empty. Unnamed, it would be a temporary folder that a crash leaves behind.
		ArtifactsDir: new(dirs.Cache("browser", "artifacts")),
		Timeout:      new(float64(launchTimeout.Milliseconds())),
	}
}

// explainLaunch turns the driver's long log into a cause and a fix.
func explainLaunch(program string, err error) error {
	log := err.Error()
	switch {
	case strings.Contains(log, "XServer"), strings.Contains(log, "X server"):
		return fmt.Errorf("%s has no screen to show its window on: leave out --headed", program)
	case strings.Contains(log, "sandboxing failed"), strings.Contains(log, "No usable sandbox"):
		return needsSystemBrowser(program + " cannot start its sandbox")
	case strings.Contains(log, "SingletonLock: Permission denied"):
		return fmt.Errorf("%s may not write to the profile's folder: give --profile another. A snap can use only folders in your home that are not hidden", program)
	case strings.Contains(log, "ProcessSingleton"), strings.Contains(log, "already in use"), strings.Contains(log, "existing browser session"):
		return errProfileInUse
	case strings.Contains(log, "shared libraries"), strings.Contains(log, "missing dependencies"):
		return needsSystemBrowser(program + " lacks system libraries")
	}
	firstLine, _, _ := strings.Cut(log, "\n")
	return fmt.Errorf("%s did not start (%s): check that it is Chrome, Chromium or Edge, and that it runs", program, firstLine)
}
