package sources

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/localbrowse/localbrowse/internal/dirs"
	"github.com/localbrowse/localbrowse/internal/network"
	"github.com/localbrowse/localbrowse/internal/weburl"
	"github.com/localbrowse/localbrowse/tools/search"
)

// Config repeats the agent's options about sources.
type Config struct {
	Search, Library, Sites, ExcludeSites, AllowOrigins []string
	Start, Proxy, Browser, Record, Replay              string
	Offline, NoKeep, Headed, GuardStart                bool
	OwnSearch                                          []search.Searcher
}

// isOffline reports whether nothing may leave the machine.
func (c Config) isOffline() bool { return c.Offline || c.Replay != "" }

// namesWeb reports whether the user asked for web pages, or left the choice to us.
func (c Config) namesWeb() bool { return len(c.Search)+len(c.OwnSearch) > 0 || len(c.Library) == 0 }

// namesEngines does not count a retired engine, whose place the defaults take.
func (c Config) namesEngines() bool { return len(c.named())+len(c.OwnSearch) > 0 }

func (c Config) named() []string { return slices.DeleteFunc(slices.Clone(c.Search), search.IsRetired) }

// namesSources reports whether the user said anything of where to look.
func (c Config) namesSources() bool {
	return len(c.Search)+len(c.OwnSearch)+len(c.Library)+len(c.Sites) > 0 || c.Start != ""
}

// isOwnStart reports whether an address is a start page that the user chose, which no limit on sites holds for.
func (c Config) isOwnStart(address string) bool {
	return !c.GuardStart && address == weburl.WithoutFragment(c.Start)
}

func (c Config) siteLimits() (limits siteLimits, err error) {
	if limits.only, err = parseSites("--site", c.Sites); err == nil {
		limits.never, err = parseSites("--exclude-site", c.ExcludeSites)
	}
	return limits, err
}

// engines makes the engines to ask, and names those that cannot be asked offline.
func (c Config) engines(access search.Access) (engines []*search.Engine, unused []string, err error) {
	specs := c.named()
	switch {
	case c.isOffline():
	case !c.namesSources():
		specs = slices.Concat(search.Defaults(), search.Specialists())
	case !c.namesEngines() && c.namesWeb():
		specs = search.Defaults()
	}
	access.PaceDir = dirs.Cache("search")
	for i, spec := range specs {
		engine, err := search.New(spec, access)
		switch {
		case err != nil:
			return nil, nil, fmt.Errorf("--search: %w", err)
		case c.Replay != "", slices.Contains(specs[:i], spec):
		case c.Offline && !staysHere(engine):
			unused = append(unused, engine.Name())
		default:
			engines = append(engines, engine)
		}
	}
	for _, own := range c.OwnSearch {
		if !c.isOffline() {
			engines = append(engines, search.Wrap(own))
		} else if c.Offline {
			unused = append(unused, own.Name())
		}
	}
	return engines, unused, nil
}

// gate gives the rules of the way out, in which every origin that the user named is allowed.
func (c Config) gate(engines []*search.Engine) (network.Config, error) {
	rules := network.Config{Proxy: c.Proxy, Offline: c.isOffline(), Allow: slices.Clone(c.AllowOrigins)}
	if c.Start != "" {
		start, isWeb := webAddress(c.Start)
		if !isWeb {
			return rules, errors.New("--start needs an address that starts with http:// or https:// and holds no password; for a file, use --library")
		}
		if !c.GuardStart {
			rules.Allow = append(rules.Allow, weburl.Origin(start))
		}
	}
	for _, engine := range engines {
		if address, named := webAddress(engine.Address()); named {
			rules.Allow = append(rules.Allow, weburl.Origin(address))
		}
	}
	// Only a gate can tell whether it accepts these.
	trial, err := network.Start(rules)
	if err != nil {
		return rules, err
	}
	return rules, trial.Close()
}

// libraryPaths makes the paths absolute, and makes sure that they exist.
func (c Config) libraryPaths() ([]string, error) {
	paths := make([]string, len(c.Library))
	for i, path := range c.Library {
		_, err := os.Stat(path)
		if failure, isPath := errors.AsType[*os.PathError](err); isPath {
			return nil, fmt.Errorf("--library %q: %w; name a folder, a file or a .zim archive", path, failure.Err)
		}
		if paths[i], err = filepath.Abs(path); err != nil {
			return nil, fmt.Errorf("--library %q: %w", path, err)
		}
	}
	return paths, nil
}
