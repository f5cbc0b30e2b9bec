//go:build js

package browser

import (
	"errors"
	"syscall/js"
)

// shelf keeps the workspace in the browser's storage, through storage.js.
type shelf struct{ storage js.Value }

func (s shelf) Read() ([]byte, error) {
	text := s.storage.Call("read")
	if text.IsNull() {
		return nil, nil
	}
	return []byte(text.String()), nil
}

func (s shelf) Write(data []byte) error { return refusal(s.storage.Call("write", string(data))) }

func (s shelf) SetAside() (where string, err error) {
	result := s.storage.Call("setAside")
	return result.Get("key").String() + " in this browser's storage", refusal(result)
}

// refusal returns why the storage would not do something, if it would not.
func refusal(result js.Value) error {
	if why := result.Get("refused"); why.Truthy() {
		return errors.New(why.String())
	}
	return nil
}
