package recording

// Rewrite returns a sound file whose unpacked parts have each been through edit.
func Rewrite(file []byte, edit func(plain []byte) []byte) []byte {
	out := startFile()
	for in, err := openFile(file); err == nil; {
		var plain []byte
		plain, err = in.plain()
		if err == nil {
			out = appendPlain(out, edit(plain))
		}
	}
	return out
}
