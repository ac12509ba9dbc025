// What the library knows of the processor that it is built for. Pixels never depend on it.
#pragma once

namespace daub {

/// The ARM7TDMI and microcontrollers have none. They gain nothing from painting in a cache's order, and
/// more from small code, which fits their fast RAM.
#if defined(__ARM_ARCH_4T__) || (defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M')
inline constexpr bool has_cache = false;
#else
inline constexpr bool has_cache = true;
#endif

} // namespace daub
