package segments

import "testing"

const (
	preamble = "\x00asm\x01\x00\x00\x00"
	// A memory section, with its size padded as the linker pads it, and without.
	paddedMemory = "\x05\x83\x80\x80\x80\x00\x01\x00\x01"
	memory       = "\x05\x03\x01\x00\x01"
	// "de" at 6, and "abc" at 1.
	twoSegments = "\x0b\x10\x02" + "\x00\x41\x06\x0b\x02de" + "\x00\x41\x01\x0b\x03abc"
	oneSegment  = "\x0b\x0e\x01" + "\x00\x41\x00\x0b\x08\x00abc\x00\x00de"
)

func TestSegmentsKeepTheirAddresses(t *testing.T) {
	got, err := Join([]byte(preamble + paddedMemory + twoSegments))
	if want := preamble + memory + oneSegment; err != nil || string(got) != want {
		t.Errorf("got %q (%v), want %q", got, err, want)
	}
}

func TestOtherLayoutsAreRefused(t *testing.T) {
	for name, section := range map[string]string{
		"cut short":            twoSegments[:len(twoSegments)-1],
		"a passive segment":    "\x0b\x04\x01\x01\x01a",
		"too few segments":     "\x0b\x01\x02",
		"an address by global": "\x0b\x07\x01\x00\x23\x00\x0b\x01a",
	} {
		if _, err := Join([]byte(preamble + section)); err == nil {
			t.Errorf("%s passes", name)
		}
	}
}
