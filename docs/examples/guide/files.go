// Package guide holds the tables of the guide's walk-throughs, which are also the page's examples.
package guide

import "embed"

// Files has them by name.
//
//go:embed *.csv
var Files embed.FS
