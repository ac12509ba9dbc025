#include "meter/memory.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <string>
#include <utility>

namespace daub::meter {
namespace {

constexpr std::uint32_t line_bytes = 32;
constexpr std::uint32_t half_line_bytes = 16;
constexpr std::uint32_t ways = 4;
constexpr std::uint32_t max_cache_kib = 65536;
constexpr std::uint32_t burst_bytes = 16;
constexpr std::uint32_t first_word_cycles = 8;
constexpr std::uint32_t further_word_cycles = 2;

} // namespace

Cache::Cache(std::uint32_t kib) {
    if (!std::has_single_bit(kib) || kib > max_cache_kib) {
        throw std::runtime_error{"the cache size must be a power of two up to 65536 KiB, not " +
                                 std::to_string(kib)};
    }
    sets_.resize(kib * 1024 / (ways * line_bytes));
}

Cache::Line* Cache::find(std::uint32_t address) {
    for (Line& line : set_of(address).ways) {
        if (line.tag == address / line_bytes) {
            return &line;
        }
    }
    return nullptr;
}

std::uint32_t Cache::fill(std::uint32_t address) {
    Set& set = set_of(address);
    const Line evicted = std::exchange(set.ways[set.next++ % ways], {address / line_bytes, 0});
    return static_cast<std::uint32_t>(std::popcount(evicted.dirty));
}

Cache::Set& Cache::set_of(std::uint32_t address) {
    return sets_[(address / line_bytes) & (sets_.size() - 1)];
}

std::uint64_t Memory::fetch(std::uint64_t now, std::uint32_t address) {
    burst_next_ = 0;
    return read_through(instructions_, now, address);
}

std::uint64_t Memory::load(std::uint64_t now, std::uint32_t address) {
    return read_through(data_, now, address);
}

std::uint64_t Memory::store(std::uint64_t now, std::uint32_t address) {
    if (Cache::Line* line = data_.find(address)) {
        line->dirty |= 1U << (address / half_line_bytes % 2);
        return 0;
    }
    // A store that misses brings no line in; it queues for the bus.
    if (std::exchange(burst_next_, address + 4) == address && address % burst_bytes != 0) {
        bus_free_at_ += further_word_cycles;
        drained_at_[newest_] = bus_free_at_;
        return 0;
    }
    newest_ = (newest_ + 1) % drained_at_.size();
    const std::uint64_t accepted = std::max(now, drained_at_[newest_]);
    bus_free_at_ = std::max(accepted, bus_free_at_) + first_word_cycles;
    drained_at_[newest_] = bus_free_at_;
    return accepted - now;
}

std::uint64_t Memory::read_through(Cache& cache, std::uint64_t now, std::uint32_t address) {
    if (cache.find(address) != nullptr) {
        return 0;
    }
    const std::uint64_t filled_at = std::max(now, bus_free_at_) + line_fill_cycles_;
    // The evicted words go out afterwards, while the processor runs on.
    const std::uint32_t evicted_words = cache.fill(address) * half_line_bytes / 4;
    bus_free_at_ =
        filled_at + (evicted_words == 0 ? 0 : first_word_cycles + (evicted_words - 1) * further_word_cycles);
    return filled_at - now;
}

} // namespace daub::meter
