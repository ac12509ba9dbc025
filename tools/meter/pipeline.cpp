#include "meter/pipeline.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace daub::meter {
namespace {

// Conditions come in pairs, EQ and NE to GT and LE; the odd one is the opposite of the even.
bool passes(std::uint32_t condition, std::uint32_t cpsr) {
    const auto flag = [cpsr](int n) { return (cpsr >> n & 1) != 0; };
    const bool n = flag(31);
    const bool z = flag(30);
    const bool c = flag(29);
    const bool v = flag(28);
    const std::array holds{z, c, n, v, c && !z, n == v, !z && n == v};
    return holds[condition / 2] == (condition % 2 == 0);
}

} // namespace

std::uint64_t Pipeline::issue(const Timing& timing, std::uint32_t cpsr) {
    const std::uint64_t before = now_;
    for (std::uint32_t needed = timing.reads | (timing.accumulates & ~std::exchange(forwarded_, 0));
         needed != 0; needed &= needed - 1) {
        now_ = std::max(now_, ready_at_[static_cast<std::size_t>(std::countr_zero(needed))]);
    }
    const bool runs = timing.condition == condition_always || passes(timing.condition, cpsr);
    now_ += runs ? timing.cycles : 1;
    if (runs && timing.late) {
        ready_at_[*timing.late] = now_ + timing.latency;
        forwarded_ = timing.multiply ? 1U << *timing.late : 0;
    }
    return now_ - before;
}

} // namespace daub::meter
