package browser

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"
	"github.com/mxschmitt/playwright-go"

	"github.com/localbrowse/localbrowse/internal/browser/internal/cdp"
	"github.com/localbrowse/localbrowse/internal/scratch"
)

const scratchPrefix = "localbrowse-session-"

var errProfileInUse = errors.New("the profile is in use: close the browser or the run that has it open, or give --profile another folder")

func randomName() string { return strings.ToLower(rand.Text()) }

// targetInfo describes a tab, a frame or a worker.
type targetInfo struct{ TargetID, Type, Title, URL, OpenerID, BrowserContextID string }

func (c SessionConfig) check() error {
	switch {
	case c.CDPURL != "" && c.Profile != "":
		return errors.New("a running browser has its own profile: leave out --profile")
	case c.CDPURL == "" && c.TargetMatch != "":
		return errors.New("--target-match needs a running browser: add --cdp-url or --cdp-port")
	case c.CDPURL == "" && c.Gate == nil:
		return errors.New("it has no way to the web: set SessionConfig.Gate")
	}
	return nil
}

func (s *Session) start(p *process) (err error) {
	ctx, cancel := context.WithTimeout(context.Background(), 2*launchTimeout)
	defer cancel()
	if err := s.config.check(); err != nil {
		return err
	}
	RemoveAbandonedFolders()
	if s.scratch, err = makeScratch(s.config.Path); err != nil {
		return err
	}
	s.unclaim = scratch.Claim(s.scratch)
	if p.driver, err = runDriver(); err != nil {
		return err
	}
	if s.isBorrowed() {
		err = s.join(p)
	} else {
		err = s.launch(p)
	}
	if err != nil {
		return err
	}
	p.chromium.OnDisconnected(func(playwright.Browser) { p.end() })
	// With no listener Playwright dismisses dialogs, even those of the user's own tabs.
	s.profile.OnDialog(func(playwright.Dialog) {})
	s.profile.OnPage(func(playwright.Page) { s.update(func() { s.pagesReported++ }) })
	if s.browser, err = cdp.Connect(p.control.session); err != nil {
		return err
	}
	first, err := s.firstTab(ctx)
	if err != nil {
		return err
	}
	s.update(func() { s.firstID = first.TargetID })
	if err := errors.Join(s.watchTraffic(ctx), s.watchDownloads(ctx, first.BrowserContextID), s.watchTabs(ctx)); err != nil {
		return err
	}
	if s.relay != nil {
		go s.relay.serve(gateURL(s.config.Gate).Host, s.isJudging)
	}
	return s.startTrace()
}

// isJudging says whether requests are still being paused for the judge.
func (s *Session) isJudging(ctx context.Context) bool {
	return s.browser.Send(ctx, "Browser.getVersion", nil) == nil && !isDone(s.ended)
}

func (s *Session) launch(p *process) error {
	program, err := findBrowser(s.config.Path)
	if err != nil {
		return err
	}
	state, err := decodeState(s.config.State)
	if err != nil {
		return err
	}
	if s.relay, err = newRelay(); err != nil {
		return err
	}
	options := launchOptions(program, s.config.Headed, os.Geteuid())
	options.Args, options.ArtifactsDir = flags, &s.scratch
	way := proxyAt("http://" + s.relay.address())
	if s.config.Profile != "" {
		return s.launchWithProfile(p, options, way)
	}
	if p.chromium, err = p.driver.Chromium.Launch(options); err != nil {
		return explainLaunch(program, err)
	}
	if err := p.identify(); err != nil {
		return err
	}
	s.profile, err = p.chromium.NewContext(playwright.BrowserNewContextOptions{
		Proxy: way, StorageState: state, ServiceWorkers: playwright.ServiceWorkerPolicyBlock, ReducedMotion: playwright.ReducedMotionReduce,
	})
	return err
}

func (s *Session) launchWithProfile(p *process, options playwright.BrowserTypeLaunchOptions, way *playwright.Proxy) error {
	folder := s.config.Profile
	if err := errors.Join(os.MkdirAll(folder, 0o700), os.Chmod(folder, 0o700)); err != nil {
		return fmt.Errorf("the profile cannot be kept in %s: %w", folder, err)
	}
	s.lock = flock.New(filepath.Join(folder, "localbrowse.lock"))
	isFree, err := s.lock.TryLock()
	if err != nil {
		return fmt.Errorf("the profile cannot be kept in %s: %w", folder, err)
	}
	if !isFree {
		return errProfileInUse
	}
	// A lasting profile asks Google who is signed in. This sends the question past the proxy, to a name that never resolves.
	options.Args = append(slices.Clone(options.Args), "--gaia-url=https://accounts.invalid")
	way.Bypass = new(*way.Bypass + ",accounts.invalid")
	s.profile, err = p.driver.Chromium.LaunchPersistentContext(folder, playwright.BrowserTypeLaunchPersistentContextOptions{
		ExecutablePath: options.ExecutablePath, Headless: options.Headless, Args: options.Args, IgnoreDefaultArgs: options.IgnoreDefaultArgs,
		ChromiumSandbox: options.ChromiumSandbox, HandleSIGINT: options.HandleSIGINT, ArtifactsDir: options.ArtifactsDir, Timeout: options.Timeout,
		Proxy: way, ServiceWorkers: playwright.ServiceWorkerPolicyBlock, ReducedMotion: playwright.ReducedMotionReduce,
	})
	if err != nil {
		return explainLaunch(*options.ExecutablePath, err)
	}
	p.chromium = s.profile.Browser()
	return p.identify()
}

// join notes neither the process nor the profile of the running browser, so that stopping leaves them alone.
func (s *Session) join(p *process) (err error) {
	p.chromium, err = p.driver.Chromium.ConnectOverCDP(s.config.CDPURL, playwright.BrowserTypeConnectOverCDPOptions{NoDefaults: new(true), ArtifactsDir: &s.scratch})
	if err != nil {
		cause, _, _ := strings.Cut(err.Error(), "\n")
		return fmt.Errorf("no browser answers at its DevTools address (%s): start it with --remote-debugging-port and a --user-data-dir", cause)
	}
	profiles := p.chromium.Contexts()
	if len(profiles) == 0 {
		return errors.New("the running browser has no profile open")
	}
	s.profile = profiles[0]
	p.control.session, err = p.chromium.NewBrowserCDPSession()
	return err
}

// firstTab opens or picks the tab in which the session begins.
func (s *Session) firstTab(ctx context.Context) (targetInfo, error) {
	if s.config.TargetMatch != "" {
		return s.matchWindow(ctx)
	}
	var page playwright.Page
	var err error
	if open := s.profile.Pages(); s.config.Profile != "" && len(open) > 0 {
		page = open[0]
	} else if page, err = s.profile.NewPage(); err != nil {
		return targetInfo{}, fmt.Errorf("%w (%w): for an app without tabs, name a window with --target-match", errNoTab, err)
	}
	return s.identifyPage(ctx, page)
}

func (s *Session) matchWindow(ctx context.Context) (targetInfo, error) {
	found, err := cdp.Ask[struct{ TargetInfos []targetInfo }](ctx, s.browser, "Target.getTargets", nil)
	if err != nil {
		return targetInfo{}, err
	}
	var windows []string
	for _, window := range found.TargetInfos {
		if window.Type != "page" || strings.HasPrefix(window.URL, "devtools:") {
			continue
		}
		if strings.Contains(strings.ToLower(window.Title+"\n"+window.URL), strings.ToLower(s.config.TargetMatch)) {
			return window, nil
		}
		address, _, _ := strings.Cut(window.URL, "?")
		windows = append(windows, fmt.Sprintf("%q at %.100q", window.Title, address))
	}
	return targetInfo{}, fmt.Errorf("no window has %q in its title or address: give --target-match a part of one of these: %s", s.config.TargetMatch, strings.Join(windows, ", "))
}

// identifyPage asks which tab one of Playwright's pages is, and remembers it.
func (s *Session) identifyPage(ctx context.Context, page playwright.Page) (targetInfo, error) {
	session, err := await(ctx, func() (playwright.CDPSession, error) { return s.profile.NewCDPSession(page) })
	if err != nil {
		return targetInfo{}, err
	}
	defer func() { go func() { _ = session.Detach() }() }()
	reply, err := ask[struct{ TargetInfo targetInfo }](ctx, devtools{session}, "Target.getTargetInfo", nil)
	if err == nil {
		s.pages[reply.TargetInfo.TargetID] = page
	}
	return reply.TargetInfo, err
}

// pageOf gives Playwright's page for a tab. Its keyboard and mouse are used, so that a trace shows them.
func (s *Session) pageOf(ctx context.Context, tab sessionTab) (playwright.Page, error) {
	for {
		reported := locked(s, func() int { return s.pagesReported })
		for _, page := range slices.Backward(s.profile.Pages()) {
			if s.pages[tab.frame] == nil {
				_, _ = s.identifyPage(ctx, page)
			}
		}
		if page := s.pages[tab.frame]; page != nil {
			return page, nil
		}
		if !s.until(ctx, func() bool { return s.pagesReported > reported }) {
			return nil, errors.Join(errTabGone, context.Cause(ctx))
		}
	}
}
