package cues

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/footfall/internal/core/fault"
	"example.com/footfall/internal/file/tomlfile"
)

// File is a cue, or a list of tags, that a scan will read.
type File struct {
	Name    string // which gives its tag
	Folder  string // for messages
	FS      fs.FS
	Path    string // within FS
	BuiltIn bool   // so any other file of its name replaces it
}

// String returns the file's folder and name.
func (f *File) String() string { return path.Join(f.Folder, f.Name) }

// tagsFile is where a folder declares tags.
const tagsFile = "tags.toml"

// List returns the TOML files in a folder and in those up to four deep within it,
// and any file that looks like a cue with the wrong ending.
func List(folder string, fsys fs.FS, builtIn bool) ([]File, error) {
	return list(folder, fsys, builtIn, 4)
}

func list(folder string, fsys fs.FS, builtIn bool, depth int) ([]File, error) {
	entries, err := fs.ReadDir(fsys, ".")
	var files, deeper []File
	for _, e := range entries {
		name := e.Name()
		ending := strings.ToLower(path.Ext(e.Name()))
		switch {
		case strings.HasPrefix(name, "."):
		case e.IsDir():
			if sub, err := fs.Sub(fsys, name); err == nil && depth > 0 {
				found, _ := list(path.Join(folder, name), sub, builtIn, depth-1) // it may not be ours to read
				deeper = append(deeper, found...)
			}
		case ending == fileSuffix, strings.HasPrefix(name, filePrefix) && slices.Contains([]string{"", ".txt", ".tml"}, ending):
			files = append(files, File{name, folder, fsys, name, builtIn})
		}
	}
	return append(files, deeper...), err
}

// Scanner makes registries.
type Scanner struct {
	Handlers map[string]Handler

	faults
}

type faults = fault.Holder

// Scan registers the cues among some files.
func (s *Scanner) Scan(files []File) *Registry { return s.scan(files, false) }

// Reload is the very scan that a start runs, so that nothing can work now and fail after a restart.
func (s *Scanner) Reload(files []File) *Registry {
	return s.scan(files, fault.Of(&s.faults).HotRegisteredCue)
}

func (s *Scanner) scan(files []File, trustTagKey bool) *Registry {
	r := &Registry{handlers: s.Handlers, declared: map[Tag]Tag{}, cues: map[Tag]*Entry{}}
	isTags := func(f File) bool { return strings.EqualFold(f.Name, tagsFile) }
	for _, f := range files {
		if isTags(f) {
			r.general = errors.Join(r.general, r.declare(&f))
		}
	}
	used := map[string]bool{}
	for _, f := range slices.DeleteFunc(slices.Clone(files), isTags) {
		entry := &Entry{File: f, Tag: TagOf(f.Name), State: Replaced}
		replaces := func(other File) bool { return !other.BuiltIn && strings.EqualFold(other.Name, f.Name) }
		if f.BuiltIn && slices.ContainsFunc(files, replaces) {
			r.entries = append(r.entries, entry)
		} else if r.read(entry, trustTagKey) {
			r.entries = append(r.entries, entry)
			used[entry.cue.Handler] = true
		}
	}
	for _, name := range r.handlerNames() {
		if !used[name] {
			r.general = errors.Join(r.general, fmt.Errorf("no file uses the handler %q; give a cue handler = %q, or remove the handler", name, name))
		}
	}
	return r
}

func (r *Registry) handlerNames() []string { return slices.Sorted(maps.Keys(r.handlers)) }

// declare reads a list of tags. Declaring one declares its parents.
func (r *Registry) declare(f *File) error {
	doc, err := f.parse()
	if err != nil {
		return err
	}
	if root := doc.Root(); root.CheckFormat() {
		root.Need("tags", `["`+tagRoot+`.Mine"]`)
		for _, n := range root.List("tags") {
			text, _ := n.Text() // anything else fails below
			if tag := Tag(strings.TrimSpace(text)); tag.key() != TagOf(tag.File()).key() || strings.Contains(text+".", "..") {
				doc.Problems.Addf(doc.At(n.Line), "tags: no file's name could give %v; start it with %s. and join its parts with dots", n, tagRoot)
				continue
			}
			for tag := Tag(strings.TrimSpace(text)); tag != ""; tag = tag.Parent() {
				r.declared[tag.key()] = tag
			}
		}
		root.Done()
	}
	return doc.Problems.Err()
}

// read fills an entry in and registers it if it can. It reports false for a file that is no cue at all.
func (r *Registry) read(e *Entry, trustTagKey bool) bool {
	var problems tomlfile.Problems
	var claimed Tag
	at := tomlfile.Place{File: e.File.String()}
	prefixed := strings.HasPrefix(strings.ToUpper(e.File.Name), filePrefix)
	doc, err := e.File.parse()
	e.cue = &Cue{}
	if !prefixed && (err != nil || !doc.Root().Has("handler")) {
		return false
	}
	problems.Merge(at, err)
	if err == nil {
		if root := doc.Root(); root.CheckFormat() {
			e.cue = readCue(root, e.File.FS, r.handlerNames())
			claimed = Tag(root.Text("tag", ""))
			if _, known := r.declared[e.Tag.key()]; known && claimed != "" && claimed.key() != e.Tag.key() {
				root.Fail("tag", fmt.Errorf("%s disagrees with the file's name, which gives %s; change the key, or rename the file %s", claimed, e.Tag, claimed.File()))
			}
			root.Done()
		}
		problems = append(problems, doc.Problems...)
	}
	if _, known := r.declared[claimed.key()]; trustTagKey && known {
		e.Tag = claimed
		prefixed = true
	}
	r.checkName(e, claimed, prefixed, &problems)
	e.Err = problems.Err()
	if e.Err != nil {
		e.State = Refused
		return true
	}
	e.State = Registered
	e.cue.Tag = e.Tag
	r.cues[e.Tag.key()] = e
	return true
}

// checkName notes why a file's name gives no tag that it can serve, and works out the tag that it was meant to have.
func (r *Registry) checkName(e *Entry, claimed Tag, prefixed bool, problems *tomlfile.Problems) {
	at := tomlfile.Place{File: e.File.String()}
	spelt, known := r.declared[e.Tag.key()]
	first := r.cues[e.Tag.key()]
	switch {
	case !strings.EqualFold(path.Ext(e.File.Name), fileSuffix):
		stem, _, _ := strings.Cut(e.File.Name, ".")
		e.meant = TagOf(stem + fileSuffix)
		problems.Addf(at, "a cue's name ends with %s; rename it %s", fileSuffix, stem+fileSuffix)
	case !known:
		e.meant = r.likelyTag(e.Tag, claimed)
		problems.Addf(at, "its name gives %s, which is not declared; %s", e.Tag, renameRemedy(e.meant))
	case !prefixed:
		e.meant = spelt
		problems.Addf(at, "a cue's name starts with %s; rename it %s", filePrefix, spelt.File())
	case first != nil:
		problems.Addf(at, "it is a duplicate of %s, which already serves %s; remove one of the two", &first.File, spelt)
	default:
		e.Tag = spelt
		e.meant = spelt
	}
}

func renameRemedy(meant Tag) string {
	if meant == "" {
		return "declare it in " + tagsFile + " beside the file"
	}
	return "rename it " + meant.File() + ", or declare the tag in " + tagsFile
}

// likelyTag returns the declared tag that a misnamed file was meant to have, if any.
func (r *Registry) likelyTag(given, claimed Tag) (likely Tag) {
	if tag, known := r.declared[claimed.key()]; known {
		return tag
	}
	var all []string
	for _, tag := range slices.Sorted(maps.Values(r.declared)) {
		all = append(all, string(tag))
		if strings.HasSuffix(string(given.key()), "."+strings.ToLower(tag.Short())) && len(tag) > len(likely) {
			likely = tag
		}
	}
	if likely == "" {
		likely = Tag(tomlfile.Nearest(string(given), all, 2))
	}
	return likely
}
