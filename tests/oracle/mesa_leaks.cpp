// Mesa 22 loses a few hundred bytes of its own, once. The leak sanitizer asks this function, by name, what
// to overlook.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" const char* __lsan_default_suppressions() {
    return "leak:libOSMesa";
}
