// WebAssembly has no exceptions here, so an error that graze raises is thrown by JavaScript.
#include <graze/number/error.hpp>

extern "C" {
#ifdef __wasm__
[[clang::import_module("graze"), clang::import_name("raise")]]
#endif
void graze_raise(int code);
}

// A module never ends, so it destroys nothing. The C library lacks this function.
extern "C" int __cxa_thread_atexit(void (*)(void*), void*, void*) { return 0; }

namespace {

[[gnu::constructor]] void install_handler() {
  graze::set_error_handler([](graze::errc code) { graze_raise(static_cast<int>(code)); });
}

}  // namespace
