module github.com/localbrowse/localbrowse

go 1.26.0

require (
	github.com/adrg/xdg v0.5.3 // indirect
	golang.org/x/sys v0.26.0 // indirect
)
