package browser

import (
	"context"

	"github.com/mxschmitt/playwright-go"
)

// Print lays out a page of HTML as a PDF on A4, in a browser that lasts no longer. The page runs no script and
// reaches nothing. Of the config, only Path is used.
func Print(ctx context.Context, config Config, html string) ([]byte, error) {
	b := New(Config{Path: config.Path})
	defer func() { _ = b.Close() }()
	p, err := b.running(ctx)
	if err != nil {
		return nil, err
	}
	return await(ctx, func() ([]byte, error) {
		sheet, err := p.chromium.NewPage(playwright.BrowserNewPageOptions{JavaScriptEnabled: new(false), Proxy: proxyAt(deadEnd)})
		if err != nil {
			return nil, err
		}
		if err := sheet.SetContent(html); err != nil {
			return nil, err
		}
		return sheet.PDF(playwright.PagePdfOptions{Format: new("A4"), Tagged: new(true)})
	})
}
