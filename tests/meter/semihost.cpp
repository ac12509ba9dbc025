#include "meter/semihost.hpp"

#include "catch.hpp"
#include "source/scratch.hpp"

using namespace daub;

namespace {

struct Guest {
    static constexpr std::uint32_t block = 0x2000;
    static constexpr std::uint32_t text = 0x3000;
    static constexpr std::uint32_t failed = ~0U;

    meter::Ram ram;
    meter::Semihost host{ram, {"in.daub", "two words"}, 0x10000, nullptr};

    std::uint32_t call(std::uint32_t operation, const std::vector<std::uint32_t>& arguments) {
        for (std::uint32_t i = 0; i < arguments.size(); ++i) {
            ram.write(block + 4 * i, arguments[i]);
        }
        return host.call(operation, block, 0x500000007);
    }

    std::uint32_t put(const std::string& content) {
        const auto size = static_cast<std::uint32_t>(content.size());
        content.copy(ram.bytes(text, size).data(), size);
        return size;
    }

    std::string get(std::uint32_t size) { return {ram.bytes(text, size).data(), size}; }
    std::uint32_t open(const std::string& name, std::uint32_t mode) {
        return call(0x01, {text, mode, put(name)});
    }
    std::uint32_t write(std::uint32_t file, const std::string& content) {
        return call(0x05, {file, text, put(content)});
    }
};

} // namespace

TEST_CASE_METHOD(Guest, "a metered program writes, measures, seeks and reads a file") {
    const test::Scratch scratch;
    const std::string name = scratch.path() / "data";
    CHECK(open(name, 1) == failed);
    CHECK(call(0x13, {}) == ENOENT);
    const std::uint32_t file = open(name, 7);
    CHECK(write(file, "abcdef") == 0);
    CHECK(call(0x0a, {file, 2}) == 0);
    CHECK(call(0x0c, {file}) == 6);
    CHECK(call(0x06, {file, text, 10}) == 6); // The count that was not read.
    CHECK(get(4) == "cdef");
    CHECK(call(0x02, {file}) == 0);
    CHECK(write(file, "late") == failed);
}

TEST_CASE_METHOD(Guest, "a metered program has a console, arguments and a cycle clock") {
    write(open(":tt", 4), "hello");
    CHECK(host.output() == "hello");
    call(0x15, {text, 28});
    CHECK(get(ram.read(block + 4)) == "program in.daub \"two words\"");
    CHECK_REFUSED(call(0x15, {text, 27}), "too long");
    call(0x30, {});
    CHECK(ram.read(block) == 7);
    CHECK(ram.read(block + 4) == 5);
    CHECK_REFUSED(call(0x15, {meter::Ram::size - 4, 256}), "do not fit");
}
