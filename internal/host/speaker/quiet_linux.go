package speaker

import "github.com/ebitengine/purego"

// quietDrivers keeps ALSA and JACK from printing some forty lines where there is no sound card. Err says it in one.
func quietDrivers() {
	ignore := purego.NewCallback(func() {})
	for library, setHandler := range map[string]string{"libasound.so.2": "snd_lib_error_set_handler", "libjack.so.0": "jack_set_error_function"} {
		handle, err := purego.Dlopen(library, purego.RTLD_LAZY)
		if err != nil {
			continue
		}
		if set, err := purego.Dlsym(handle, setHandler); err == nil {
			purego.SyscallN(set, ignore)
		}
	}
}
