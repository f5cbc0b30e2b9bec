package atomicfile

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Same reports whether two paths lead to one file, however they are spelled or linked,
// and whether or not it exists yet. A pipe or a terminal is no file, and may be shared.
func Same(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil || errB == nil {
		return errA == nil && errB == nil && infoA.Mode().IsRegular() && os.SameFile(infoA, infoB)
	}
	a, b = resolve(a), resolve(b)
	folderA, errA := os.Stat(filepath.Dir(a))
	folderB, errB := os.Stat(filepath.Dir(b))
	return errA == nil && errB == nil && os.SameFile(folderA, folderB) && sameName(filepath.Base(a), filepath.Base(b))
}

// sameName compares names as the system's usual disks do.
func sameName(a, b string) bool {
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return strings.EqualFold(norm.NFC.String(a), norm.NFC.String(b))
	}
	return a == b
}

// mostLinks ends a chain of links that goes round in a circle.
const mostLinks = 40

// resolve follows the links in a path, even a last one that leads to no file yet.
// It never cleans a path first, since "link/.." is not where the link is.
func resolve(path string) string {
	for range mostLinks {
		folder, name := filepath.Split(path)
		folder, err := filepath.EvalSymlinks(folder + ".")
		if err != nil {
			return path
		}
		path = filepath.Join(folder, name)
		target, err := os.Readlink(path)
		if err != nil {
			return path
		}
		path = target
		if !filepath.IsAbs(target) {
			path = folder + string(filepath.Separator) + target
		}
	}
	return path
}
