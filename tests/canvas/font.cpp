#include "canvas/dejavu.hpp"
#include "canvas/text_layout.hpp"
#include "catch.hpp"

#include <daub/font.hpp>

#include <random>

using namespace daub;

namespace {

std::string failure_of(std::span<const std::byte> file, const font::Options& options = {.characters = "Aя"}) {
    try {
        font::bake(file, "a.ttf", options);
    } catch (const std::runtime_error& error) {
        return error.what();
    }
    return "";
}

std::u32string decoded(std::string_view text) {
    std::u32string characters;
    for (const char* next = text.data(); next != text.data() + text.size();) {
        const char32_t character = canvas::take_character(next, text.data() + text.size());
        characters.push_back(character == canvas::not_a_character ? U'?' : character);
    }
    return characters;
}

} // namespace

TEST_CASE("UTF-8 is decoded, and bad bytes are replaced as Unicode advises") {
    CHECK(decoded("aЯ€😀\xF4\x8F\xBF\xBF") == U"aЯ€😀\U0010FFFF");
    CHECK(decoded("a\xF1\x80\x80\xE1\x80\xC2z\x80y\x80\xBFx") == U"a???z?y??x");
    CHECK(decoded("\xC0\xAF\xE0\x80\xBF\xF0\x81\x82z") == std::u32string(8, U'?') + U"z");
    CHECK(decoded("\xED\xA0\x80") == U"???");
    CHECK(decoded("\xF4\x90\x80\x80\xFF") == U"?????");
    CHECK(decoded("z\xE2\x82") == U"z?");
}

TEST_CASE("The built-in font is sound and has ASCII, Russian and Ukrainian") {
    const Font font = Font::built_in();
    CHECK(Font::open(font.bytes()));
    for (char32_t character = 0; character < 0x80; ++character) {
        CHECK(font.has(character) == (character >= ' ' && character <= '~'));
    }
    for (char32_t character = U'А'; character <= U'я'; ++character) {
        CHECK(font.has(character));
    }
    for (const char32_t character : std::u32string_view{U"ЁёЄєІіЇїҐґ’«»№♥"}) {
        CHECK(font.has(character));
    }
    CHECK_FALSE(font.has(U'Ђ'));
    CHECK_FALSE(font.has(U'😀'));
}

TEST_CASE("Text is measured by lines") {
    const Font font = Font::built_in();
    CHECK(font.measure("") == Size{0, 0});
    CHECK(font.measure("0123456789") == Size{60, 10});
    CHECK(font.measure("00\n000\n", 2) == Size{36, 60});
    CHECK(font.measure("\xEF\xBB\xBF"
                       "00\r\n0\t0") == font.measure("00\n0 0"));
    CHECK(font.measure("\xFF😀") == Size{12, 10});
    CHECK(font.measure("0", 0) == font.measure("0"));
    CHECK(font.measure(std::string(1'500'000, '0'), 1000) == Size{1 << 29, 640});
}

TEST_CASE("Lines wrap at spaces, and inside words that are too long") {
    const auto lines_of = [](std::string_view text, int width) {
        std::string joined;
        for (canvas::TextLines lines{Font::built_in().header(), text, 1, width}; !lines.done();) {
            joined += std::string{lines.take()} + "|";
        }
        return joined;
    };
    CHECK(lines_of("11 22 33", 27) == "11 22|33|");
    CHECK(lines_of("11 22 33", 26) == "11|22|33|");
    CHECK(lines_of("11    22  \n\n 3", 20) == "11|22|| 3|");
    CHECK(lines_of("1 234567", 18) == "1|234|567|");
    CHECK(lines_of("ЯЯ", 1) == "Я|Я|");
    CHECK(Font::built_in().measure("11 22 33", 2, 55) == Size{54, 40});
}

TEST_CASE("A baked font has the file's metrics") {
    // DejaVu Sans reaches 1901 units up and 483 down. H advances 1540, Ж 2206, A and V 1401, and AV 131 less.
    const auto pixels = [](int units) { return (units * 100 + 1192) / 2384; };
    const std::vector<std::byte> bytes = baked_dejavu({.pixel_height = 100, .characters = "HЖAV"});
    const Font font = Font::open(bytes).value();
    CHECK(font.line_height() == 100);
    CHECK(font.ascent() == pixels(1901));
    CHECK(font.measure("H").width == pixels(1540));
    CHECK(font.measure("Ж").width == pixels(2206));
    CHECK(font.measure("AV").width == 2 * pixels(1401) - pixels(131));

    const auto unkerned = baked_dejavu({.pixel_height = 100, .characters = "AV", .kerning = false});
    CHECK(Font::open(unkerned).value().measure("AV").width == 2 * pixels(1401));
}

TEST_CASE("Baking takes the usual characters or those of any text") {
    for (const int height : {font::min_pixel_height, 13}) {
        const auto bytes = baked_dejavu({.pixel_height = height, .anti_aliased = height != 13});
        const Font font = Font::open(bytes).value();
        CHECK(font.is_anti_aliased() == (height != 13));
        CHECK((font.has('~') && font.has(U'é') && font.has(U'ї') && font.has(U'Ґ') && !font.has(U'Ω')));
    }
    CHECK(Font::open(baked_dejavu({.pixel_height = font::max_pixel_height, .characters = "ÅЩ_"})));
    CHECK(baked_dejavu({.characters = "\xEF\xBB\xBFяб а\r\nбя\n"}) == baked_dejavu({.characters = "абя"}));
    CHECK(font::bake(dejavu_sans(), "", {.characters = "a漢"}).missing == U"漢");
}

TEST_CASE("Baking names what is wrong") {
    const std::string start = "cannot bake font a.ttf: ";
    std::vector<std::byte> file = dejavu_sans();
    CHECK(failure_of({}) == start + "it is not a TrueType or OpenType font");
    CHECK(failure_of(std::span{file}.first(file.size() / 2)) == start + "the file is cut short");
    CHECK(failure_of(file, {.pixel_height = 129}) == start + "a height of 129 pixels is not from 4 to 128");
    CHECK(failure_of(file, {.characters = "漢"}) == start + "it has none of the characters to bake");
    CHECK(failure_of(file, {.characters = "a\xE0z"}) ==
          start + "the characters to bake are not UTF-8 at byte 2");
    file[file.size() / 2] ^= std::byte{1};
    CHECK(failure_of(file) == start + "its table 'glyf' is damaged");
}

TEST_CASE("A TrueType file with a damaged directory is refused or bakes a sound font") {
    std::mt19937 random{1};
    int refused = 0;
    for (int trial = 0; trial < 60; ++trial) {
        std::vector<std::byte> file = dejavu_sans();
        file[random() % 332] ^= static_cast<std::byte>(1U << random() % 8);
        if (failure_of(file).empty()) {
            CHECK(Font::open(font::bake(file, "", {.characters = "Aя"}).bytes));
        } else {
            ++refused;
        }
    }
    CHECK(refused > 20);
}

TEST_CASE("Opening a font names what is wrong") {
    std::vector<std::byte> bytes = baked_dejavu({.characters = "AV", .anti_aliased = false});
    const auto fault = [](std::span<const std::byte> part) { return std::string{Font::fault_in(part)}; };
    const auto with_byte = [&](std::size_t offset, int value) {
        std::vector<std::byte> changed = bytes;
        changed[offset] = static_cast<std::byte>(value);
        return fault(changed);
    };
    CHECK(fault({}) == "this is not a Daub font");
    CHECK(fault(std::span{bytes}.subspan(1)) == "the font's address is not a multiple of 4");
    CHECK(fault(std::span{bytes}.first(bytes.size() - 1)) == "the font is cut short");
    CHECK(with_byte(offsetof(canvas::FontHeader, version), 2) ==
          "the font was baked by another version of Daub");
    CHECK(with_byte(offsetof(canvas::FontHeader, range_count), 0) == "the font's header is damaged");
    CHECK(with_byte(sizeof(canvas::FontHeader), 'Z') == "the font's table of characters is damaged");
    CHECK(with_byte(bytes.size() - 1, 200) == "a glyph of the font is damaged");
    bytes.resize(bytes.size() + 3);
    CHECK(Font::open(bytes).value().bytes().size() == bytes.size() - 3);
}
