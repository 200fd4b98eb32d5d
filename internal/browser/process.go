package browser

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/mxschmitt/playwright-go"
)

const (
	// stopTimeout is how long the driver gets to tidy up before it is killed.
	stopTimeout = time.Second
	// pulseTimeout is how long a live browser may take to answer a trivial command.
	pulseTimeout = 5 * time.Second
)

// process is one life of the driver and its Chromium.
type process struct {
	// started is closed when the fields below are set, and ended when the process is of no more use.
	started, ended chan struct{}
	end            func()

	startErr         error
	driver           *playwright.Playwright
	chromium         playwright.Browser
	control          devtools
	handle           *os.Process
	profile, sockets string
	unclaim          func()
	web, library     *pool
}

func newProcess() *process {
	p := &process{started: make(chan struct{}), ended: make(chan struct{})}
	p.end = sync.OnceFunc(func() { close(p.ended) })
	return p
}

func startProcess(config Config) *process {
	p := newProcess()
	go p.run(func(p *process) error { return p.start(config) })
	return p
}

// run starts the process with a function that notes in it whatever it has started, even if it fails.
func (p *process) run(start func(*process) error) {
	defer close(p.started)
	if err := start(p); err != nil {
		p.startErr = fmt.Errorf("%w: %w", ErrUnavailable, err)
		p.end()
	}
}

func (p *process) start(config Config) error {
	RemoveAbandonedFolders()
	program, err := findBrowser(config.Path)
	if err != nil {
		return err
	}
	if p.driver, err = runDriver(); err != nil {
		return err
	}
	if p.chromium, err = p.launch(program, config.Headed); err != nil {
		return err
	}
	p.chromium.OnDisconnected(func(playwright.Browser) { p.end() })
	p.web = &pool{chromium: p.chromium, gate: config.Gate, timeout: config.Timeout}
	p.library = &pool{chromium: p.chromium, timeout: config.Timeout}
	return p.identify()
}

// launch starts nothing if the process was stopped while the driver started.
func (p *process) launch(program string, headed bool) (playwright.Browser, error) {
	if isDone(p.ended) {
		return nil, errClosed
	}
	chromium, err := p.driver.Chromium.Launch(launchOptions(program, headed, os.Geteuid()))
	if err != nil {
		return nil, explainLaunch(program, err)
	}
	return chromium, nil
}

var profileFlag = regexp.MustCompile(`--user-data-dir="?(.*?` + profilePrefix + `\w+)`)

// identify notes what is needed to clear Chromium away without the driver's help.
func (p *process) identify() error {
	session, err := p.chromium.NewBrowserCDPSession()
	if err != nil {
		return err
	}
	p.control = devtools{session}
	ctx, cancel := context.WithTimeout(context.Background(), launchTimeout)
	defer cancel()
	type entry struct {
		Type string
		ID   int
	}
	processes, err := ask[struct{ ProcessInfo []entry }](ctx, p.control, "SystemInfo.getProcessInfo", nil)
	if err != nil {
		return err
	}
	for _, process := range processes.ProcessInfo {
		if process.Type == "browser" {
			p.handle, _ = os.FindProcess(process.ID)
		}
	}
	command, err := ask[struct{ Arguments []string }](ctx, p.control, "Browser.getBrowserCommandLine", nil)
	if match := profileFlag.FindStringSubmatch(strings.Join(command.Arguments, " ")); match != nil {
		p.profile = match[1]
		// After a crash the driver removes the profile, and with it the link to this folder.
		p.sockets = socketFolder(p.profile)
		p.unclaim = claimProfile(p.profile, p.sockets)
	}
	return err
}

// hasCrashed says whether the browser or the driver is gone, and then ends the process.
func (p *process) hasCrashed(ctx context.Context) bool {
	pulse, cancel := context.WithTimeout(ctx, pulseTimeout)
	defer cancel()
	if p.control.send(pulse, "Browser.getVersion", nil) != nil && ctx.Err() == nil {
		p.end()
	}
	return isDone(p.ended)
}

// stop kills Chromium outright: its profile is thrown away, and a busy page can hold up an orderly exit.
func (p *process) stop() {
	p.end()
	<-p.started
	if p.handle != nil {
		killFamily(p.handle)
		_ = p.handle.Release()
	}
	if p.driver != nil {
		stopDriver(p.driver)
	}
	if p.profile != "" {
		p.unclaim()
		removeProfile(p.profile, p.sockets)
	}
}

func stopDriver(driver *playwright.Playwright) {
	kill := time.AfterFunc(stopTimeout, func() {
		if process, err := os.FindProcess(driver.Pid()); err == nil {
			_ = process.Kill()
		}
	})
	defer kill.Stop()
	_ = within(stopTimeout+stopTimeout/2, driver.Stop)
}
