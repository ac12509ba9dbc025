#include "catch.hpp"
#include "shell/grid.hpp"
#include "shell/hud.hpp"
#include "shell/pacer.hpp"
#include "shell/random.hpp"
#include "shell/recording.hpp"
#include "shell/save.hpp"
#include "shell/synth.hpp"

#include <zlib.h>

#include <string>
#include <vector>

namespace {

using namespace shell;

/// Loses power after a number of bytes. A file is emptied before it is written, and SRAM is not.
struct FailingStorage final : Storage {
    MemoryStorage memory;
    int bytes_left = 0;
    bool empties = false;

    void read(int slot, SaveBlock& block) override { memory.read(slot, block); }
    bool write(int slot, const SaveBlock& block) override {
        SaveBlock& stored = memory.blocks.at(static_cast<std::size_t>(slot));
        if (empties) {
            stored = {};
        }
        const int count = std::min(bytes_left, static_cast<int>(block.size()));
        std::copy_n(block.begin(), count, stored.begin());
        bytes_left -= count;
        return count == static_cast<int>(block.size());
    }
};

Save save_of(int number) {
    Save save{static_cast<std::uint32_t>(number)};
    Random random{save.version};
    for (std::int32_t& value : save.values) {
        value = static_cast<std::int32_t>(random.bits());
    }
    return save;
}

/// The cells with a '/' after each row, or the fault.
std::string read_grid(std::string_view text, std::size_t room = 16) {
    std::vector<char> cells(room);
    Grid grid;
    if (const auto fault = grid.read(text, "#.P", cells)) {
        CHECK(grid.height() == 0);
        return fault->message().c_str();
    }
    std::string rows;
    for (int y = 0; y < grid.height(); ++y) {
        for (int x = 0; x <= grid.width(); ++x) {
            rows += grid.at(x, y, '/');
        }
    }
    return rows;
}

std::string fault_of_replay(std::string_view text) {
    Replay replay{text};
    while (replay.next("state=won score=12")) {
    }
    return replay.fault() ? replay.fault()->message().c_str() : "";
}

} // namespace

TEST_CASE("A save is little-endian words under zlib's CRC-32", "[examples]") {
    MemoryStorage storage;
    CHECK_FALSE(load(storage));
    REQUIRE(store(storage, {3, {0x01020304, -2}}));
    const SaveBlock& block = storage.blocks[0];
    CHECK(std::string(block.begin(), block.begin() + 20) ==
          std::string{"DSV1\0\0\0\0\3\0\0\0\4\3\2\1\xFE\xFF\xFF\xFF", 20});
    CHECK(crc32(0, block.data(), 60) ==
          (block[60] | block[61] << 8U | block[62] << 16U | uLong{block[63]} << 24U));
    CHECK(load(storage) == Save{3, {0x01020304, -2}});
}

TEST_CASE("Two saves in a row that are cut anywhere leave the last good one", "[examples]") {
    const bool empties = GENERATE(false, true);
    constexpr int whole = 2 * sizeof(SaveBlock);
    int wrong = 0;
    for (int cuts = 0; cuts < (whole + 1) * (whole + 1); ++cuts) {
        FailingStorage storage;
        storage.empties = empties;
        store(storage.memory, save_of(1));
        std::optional<Save> good = save_of(1);
        for (int number = 2; const int cut : {cuts / (whole + 1), cuts % (whole + 1)}) {
            storage.bytes_left = cut;
            const bool stored = store(storage, save_of(number));
            const std::optional<Save> found = load(storage);
            const bool sound = found == save_of(number) || (found == good && cut < whole / 2);
            wrong += static_cast<int>(!sound || stored != (cut == whole));
            good = found;
            ++number;
        }
    }
    CHECK(wrong == 0);
}

TEST_CASE("A save survives any change to any one byte, and is never misread", "[examples]") {
    MemoryStorage sound;
    store(sound, save_of(1));
    store(sound, save_of(2));
    int wrong = 0;
    for (std::size_t at = 0; at < 2 * sizeof(SaveBlock); ++at) {
        for (int flip = 1; flip < 256; ++flip) {
            MemoryStorage storage = sound;
            storage.blocks[at % 2][at / 2] ^= static_cast<std::uint8_t>(flip);
            wrong += static_cast<int>(load(storage) != save_of(2));
            storage.blocks[1 - at % 2][at / 2] ^= static_cast<std::uint8_t>(flip);
            wrong += static_cast<int>(load(storage).has_value());
        }
    }
    CHECK(wrong == 0);
}

TEST_CASE("A map loads the same however it was saved", "[examples]") {
    const char* const text =
        GENERATE("#P.\n..#\n", "#P.\n..#", "#P.\r\n..#\r\n", "#P.\r..#\r", "\xEF\xBB\xBF#P.\n..#\n",
                 "#P.  \t\r\n..# \n \n\n", "\n; a comment\n#P.\n; another\n..#\n\n; the end");
    CHECK(read_grid(text) == "#P./..#/");
    CHECK(read_grid(text, 6) == "#P./..#/");
}

TEST_CASE("A bad map is refused with its line and column", "[examples]") {
    CHECK(read_grid("") == "line 1, column 1: there is no map");
    CHECK(read_grid("\xEF\xBB\xBF#x#") == "line 1, column 2: this character is not one of the map's");
    CHECK(read_grid(";\r\n###\r\n##\r\n") == "line 3, column 3: the row is shorter than the first");
    CHECK(read_grid("###\n####") == "line 2, column 4: the row is longer than the first");
    CHECK(read_grid("###\n###", 5) == "line 2, column 3: the map has too many cells");
    CHECK(read_grid("###\n\n###") == "line 3, column 1: the map goes on after an empty line");
    CHECK(read_grid("\xFF\xFE#") == "line 1, column 1: the file is in UTF-16; save it as UTF-8");
    CHECK(read_grid("#" + std::string(max_text_bytes - 1, '\n')) == "#/");
    CHECK(read_grid("#" + std::string(max_text_bytes, '\n')) ==
          "line 1, column 1: the file is larger than 256 KiB");

    std::array<char, 4> cells{};
    Grid grid;
    REQUIRE_FALSE(grid.read("\n##\n; between\n#P", "#P", cells));
    CHECK(grid.fault_at(1, 1, "why").message().view() == "line 4, column 2: why");
}

TEST_CASE("A recording gives back the controls that were written", "[examples]") {
    Random random{5};
    std::vector<Controls> steps;
    std::string text = "seed 77\r\n";
    for (int line = 0; line < 200; ++line) {
        Controls controls{static_cast<std::uint16_t>(random.below(1 << button_count))};
        if (controls.held(Button::touch)) {
            controls.pointer = {random.between(-2000, 2000), random.between(-2000, 2000)};
        }
        const int count = random.between(1, 4);
        steps.insert(steps.end(), static_cast<std::size_t>(count), controls);
        text += std::string{recorded_line(controls, count).view()} + "\r\n";
    }
    Replay replay{text};
    std::vector<Controls> played;
    while (const auto controls = replay.next("")) {
        played.push_back(*controls);
    }
    CHECK(replay.seed() == 77);
    CHECK((played == steps));
    CHECK_FALSE(replay.fault());
}

TEST_CASE("A recording names a bad line or an unmet expectation", "[examples]") {
    CHECK(fault_of_replay("2 up\nexpect score=12 state=won").empty());
    CHECK(fault_of_replay("2 up\nexpect state=won score=1") ==
          "line 2, column 18: the game's status does not have this");
    CHECK(fault_of_replay("2 up jump") == "line 1, column 6: there is no such button");
    CHECK(fault_of_replay("1 touch 5").starts_with("line 1, column 10: touch takes"));
    CHECK(fault_of_replay("1\n0 up").starts_with("line 2, column 1: a line starts"));
    CHECK(fault_of_replay("seed -1").starts_with("line 1, column 6: a seed"));
}

TEST_CASE("Steps keep time at any frame rate, through a counter's wrap", "[examples]") {
    const std::uint32_t frame_ticks = GENERATE(7U, 500U, 1000U, 1700U, 5000U);
    std::uint32_t now = 0U - 100'000;
    Pacer pacer{30'000, now};
    REQUIRE(pacer.take(now) == 1);
    std::uint32_t steps = 0;
    for (int frame = 0; frame < 20'000; ++frame) {
        steps += static_cast<std::uint32_t>(pacer.take(now += frame_ticks));
    }
    CHECK(steps == 20 * frame_ticks);
    CHECK(pacer.take(now + 300'000) == Pacer::max_steps);
    CHECK(pacer.take(now + 300'000) == 0);
}

TEST_CASE("A sound slides, fades and ends, and is synthesised at its pitch", "[examples]") {
    Speaker speaker;
    speaker.play({.from_hertz = 400, .to_hertz = 800, .steps = 3, .volume = 12});
    speaker.hum(100, 5);
    const Voices first = speaker.advance();
    CHECK((first.tone == Voice{400, 12} && first.hum == Voice{100, 5} && first.noise == Voice{}));
    CHECK(speaker.advance().hum == Voice{});
    CHECK(speaker.advance().tone == Voice{800, 4});
    CHECK(speaker.advance().tone == Voice{});

    std::vector<std::int16_t> second(Synth::samples_per_second);
    Synth{}.fill({.tone = {440, 15}}, second);
    int edges = 0;
    for (std::size_t i = 1; i < second.size(); ++i) {
        edges += static_cast<int>(second[i] > second[i - 1]);
    }
    CHECK(edges == 440);
}

TEST_CASE("A menu slides to its item, wraps, and answers a touch", "[examples]") {
    Speaker speaker;
    Menu menu{3};
    CHECK_FALSE(menu.step({Controls{}.hold(Button::up)}, speaker));
    CHECK(menu.selected() == 2);
    CHECK((menu.position() > 0 && menu.position() < 2));
    for (int step = 0; step < 15; ++step) {
        menu.step({}, speaker);
    }
    CHECK(menu.position() == 2);
    CHECK_FALSE(menu.step({Controls{}.touch({0, Menu::bar_y - Menu::pitch})}, speaker));
    CHECK(menu.step({Controls{}.touch({0, Menu::bar_y + 5})}, speaker) == 1);
    CHECK(menu.step({Controls{}.hold(Button::a)}, speaker) == 1);
}

TEST_CASE("The HUD keeps twenty characters whole on every screen", "[examples]") {
    const daub::Size size = GENERATE(daub::Size{128, 128}, daub::Size{240, 160}, daub::Size{256, 192},
                                     daub::Size{240, 320}, daub::Size{320, 240}, daub::Size{480, 320});
    const auto ink_of = [&](Anchor anchor, TextSize text_size) {
        std::vector<std::uint16_t> pixels(static_cast<std::size_t>(size.width * size.height));
        Hud{{pixels.data(), size.width, size.height, daub::rgb565}}.text(anchor, "01234567890123456789",
                                                                         {.size = text_size});
        return std::ranges::count(pixels, 0xFFFF);
    };
    const TextSize text_size = GENERATE(TextSize::small, TextSize::normal, TextSize::large);
    const auto whole = ink_of(Anchor::centre, text_size);
    CHECK(whole > 200);
    for (const Anchor anchor :
         {Anchor::top_left, Anchor::top_right, Anchor::bottom_left, Anchor::bottom_right}) {
        CHECK(ink_of(anchor, text_size) == whole);
    }
}
