//go:build !linux

package speaker

// quietDrivers has nothing to do where the drivers print nothing.
func quietDrivers() {}
