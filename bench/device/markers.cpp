// The meter counts from a call of the first to a call of the second. Their bodies differ so that the
// linker cannot fold them into one.
// NOLINTBEGIN(clang-diagnostic-unknown-attributes)
extern "C" [[gnu::noipa]] void meter_begin() {
    asm volatile("nop" ::: "memory");
}

extern "C" [[gnu::noipa]] void meter_end() {
    asm volatile("nop\n\tnop" ::: "memory");
}
// NOLINTEND(clang-diagnostic-unknown-attributes)
