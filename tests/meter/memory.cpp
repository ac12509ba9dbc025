#include "meter/memory.hpp"

#include "catch.hpp"
#include "source/scratch.hpp"

using daub::meter::Memory;

namespace {

constexpr std::uint32_t base = 0x10000;
constexpr std::uint32_t way_bytes = 4096;

} // namespace

TEST_CASE("a miss fills one 32-byte line of one cache") {
    Memory memory{16, 40};
    CHECK(memory.load(0, base) == 40);
    CHECK(memory.load(100, base + 28) == 0);
    CHECK(memory.load(100, base + 32) == 40);
    CHECK(memory.fetch(200, base) == 40);
    CHECK_REFUSED(Memory(12, 40), "power of two");
}

TEST_CASE("a fifth line in a set evicts the first, however recently used") {
    Memory memory{16, 25};
    for (const std::uint32_t way : {0U, 1U, 2U, 3U, 0U, 4U}) {
        memory.load(0, base + way * way_bytes);
    }
    CHECK(memory.load(1000, base + way_bytes) == 0);
    CHECK(memory.load(1000, base) == 25);
}

TEST_CASE("dirty half lines hold the bus after their eviction") {
    const auto [halves, write_cycles] =
        GENERATE(table<std::uint32_t, std::uint64_t>({{0, 0}, {1, 14}, {2, 22}}));
    Memory memory{16, 40};
    for (std::uint32_t way = 0; way < 4; ++way) {
        memory.load(0, base + way * way_bytes);
    }
    for (std::uint32_t half = 0; half < halves; ++half) {
        CHECK(memory.store(500, base + 16 * half) == 0);
    }
    CHECK(memory.load(1000, base + 4 * way_bytes) == 40);
    CHECK(memory.load(1040, base + 32) == 40 + write_cycles);
}

TEST_CASE("the write buffer takes four stores, merges none and brings no line in") {
    Memory memory{16, 40};
    memory.fetch(0, 0x8000);
    for (std::uint32_t i = 0; i < 5; ++i) {
        memory.fetch(100, 0x8000);
        CHECK(memory.store(100, base + 4 * i) == (i < 4 ? 0 : 8));
    }
    CHECK(memory.load(100, base) == 5 * 8 + 40);
}

TEST_CASE("one instruction's stores share a burst up to a 16-byte boundary") {
    const auto [offset, bus_cycles] = GENERATE(table<std::uint32_t, std::uint64_t>({{0, 14}, {8, 20}}));
    Memory memory{16, 40};
    for (std::uint32_t i = 0; i < 4; ++i) {
        memory.store(0, base + offset + 4 * i);
    }
    CHECK(memory.load(0, base) == bus_cycles + 40);
}
