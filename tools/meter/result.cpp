#include "meter/meter.hpp"

#include <algorithm>

namespace daub::meter {

Counts Result::total() const {
    Counts sum;
    for (const Counts& region : regions) {
        sum.instructions += region.instructions;
        sum.core_cycles += region.core_cycles;
        sum.fetch_stalls += region.fetch_stalls;
        sum.load_stalls += region.load_stalls;
        sum.store_stalls += region.store_stalls;
    }
    return sum;
}

std::uint64_t Result::mean_cycles() const {
    return regions.empty() ? 0 : total().cycles() / regions.size();
}

std::uint64_t Result::worst_cycles() const {
    return regions.empty() ? 0 : std::ranges::max(regions, {}, &Counts::cycles).cycles();
}

const Function* Result::function_at(std::uint32_t address) const {
    const auto after = std::ranges::upper_bound(functions, address, {}, &Function::begin);
    return after != functions.begin() && address < std::prev(after)->end ? &*std::prev(after) : nullptr;
}

} // namespace daub::meter
