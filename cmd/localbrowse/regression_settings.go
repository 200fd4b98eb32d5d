package main

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/localbrowse/localbrowse/internal/regression"
)

// urlSecrets are the parts of a URL that may hold a password or a key.
var urlSecrets = regexp.MustCompile(`(//|^|\s)[^/\s]*@|\?\S*`)

// settings are the flags that decide a suite's outcome, in a form that is safe to store.
func (c *regressionCommand) settings() map[string]string {
	o := c.options
	settings := map[string]string{
		"suite":  c.suite,
		"only":   strings.Join(slices.Sorted(slices.Values(c.only)), ", "),
		"model":  o.Model,
		"record": absolutePaths(c.record), "replay": absolutePaths(c.replay),
		"library": absolutePaths(o.Library...), "ranker": absolutePaths(o.RankerDir),
		"model-url": withoutSecrets(o.ModelURL), "search": withoutSecrets(o.Search...),
		"proxy": withoutSecrets(o.Proxy), "start": withoutSecrets(o.Start),
		"site": withoutSecrets(o.Sites...), "exclude-site": withoutSecrets(o.ExcludeSites...),
		"allow-origin": withoutSecrets(o.AllowOrigins...),
	}
	if !regression.IsBuiltIn(c.suite) {
		settings["suite"] = absolutePaths(c.suite)
	}
	if c.suite == regression.MiniWoB {
		settings["seeds"] = seedList(c.seeds)
	}
	if c.sample > 0 {
		settings["sample"] = strconv.Itoa(c.sample)
	}
	for name, on := range map[string]bool{
		"no-model": o.NoModel, "no-ranker": o.NoRanker, "offline": o.Offline, "library-in-queries": o.LibraryInQueries,
	} {
		if on {
			settings[name] = "true"
		}
	}
	maps.DeleteFunc(settings, func(_, value string) bool { return value == "" })
	return settings
}

func withoutSecrets(urls ...string) string {
	return urlSecrets.ReplaceAllString(strings.Join(urls, " "), "$1")
}

func absolutePaths(paths ...string) string {
	var all []string
	for _, path := range paths {
		if absolute, err := filepath.Abs(path); err == nil && path != "" {
			path = absolute
		}
		all = append(all, path)
	}
	return strings.Join(all, ", ")
}
