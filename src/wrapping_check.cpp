// The library evaluates planes modulo 2^32, so it must be compiled with -fwrapv. No macro tells whether it
// is, but only a compiler that takes overflow to be impossible can fold the comparison below.
namespace daub::detail {

#if __has_attribute(error)
[[gnu::error("compile Daub's sources with -fwrapv")]]
#endif
void compile_daub_with_fwrapv();

void check_wrapping(int number) {
    if (__builtin_constant_p(number + 1 > number) != 0) {
        compile_daub_with_fwrapv();
    }
}

} // namespace daub::detail
