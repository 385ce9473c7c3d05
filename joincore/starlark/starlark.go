// Package starlark gives every worker of a program that imports it the code for Engine.RunProgram and
// Engine.CheckProgram. It stands apart so that the page can leave that out of the wasm that it loads first.
//
// Only the page's workers have a hard cap on their memory. Elsewhere, run no code that you do not trust.
package starlark

import (
	_ "mrjoin/joincore/internal/decode/legacy"          // Its tasks cannot go to another program for the encodings.
	_ "mrjoin/joincore/internal/step/program/interpret" // It implements the tasks.
	_ "mrjoin/joincore/internal/step/program/marking"   // It implements the check.
)
