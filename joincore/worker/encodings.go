//go:build !js

package worker

import _ "mrjoin/joincore/internal/decode/legacy" // Only the page has a reason to do without.
