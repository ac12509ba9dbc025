#include "font/bake.hpp"

#include "canvas/font_format.hpp"
#include "canvas/utf8.hpp"
#include "font/tables.hpp"

#include <stb_truetype.h>

#include <cmath>
#include <numeric>
#include <set>
#include <stdexcept>
#include <utility>

namespace daub::font {
namespace {

using namespace canvas;

constexpr std::size_t max_characters = 0xFFFE;

std::set<char32_t> usual_characters() {
    constexpr std::array<std::pair<char32_t, char32_t>, 8> ranges{{{0x20, 0x7E},
                                                                   {0xA0, 0xFF},
                                                                   {0x2BC, 0x2BC},
                                                                   {0x400, 0x45F},
                                                                   {0x490, 0x491},
                                                                   {0x2013, 0x2014},
                                                                   {0x2018, 0x2026},
                                                                   {0x2116, 0x2116}}};
    std::set<char32_t> characters;
    for (const auto& [first, last] : ranges) {
        for (char32_t character = first; character <= last; ++character) {
            characters.insert(character);
        }
    }
    return characters;
}

std::set<char32_t> characters_in(const std::string& text) {
    std::set<char32_t> characters{' '};
    const char* const end = text.data() + text.size();
    for (const char* next = text.data(); next != end;) {
        const std::ptrdiff_t place = next - text.data();
        const char32_t character = take_character(next, end);
        if (character == not_a_character) {
            throw std::runtime_error{"the characters to bake are not UTF-8 at byte " +
                                     std::to_string(place + 1)};
        }
        if (character > ' ' && character != byte_order_mark) {
            characters.insert(character);
        }
    }
    return characters;
}

/// Looking for pairs takes quadratic time, so it keeps to Latin, Greek, Cyrillic and punctuation.
bool may_kern(char32_t character) {
    return character < 0x530 || (character >= 0x2010 && character <= 0x203A);
}

template <class Narrow>
Narrow narrowed(long value) {
    if (!std::in_range<Narrow>(value)) {
        throw std::runtime_error{"a glyph is too large at this height"};
    }
    return static_cast<Narrow>(value);
}

struct Picture {
    /// 0 outside.
    [[nodiscard]] int at(int x, int y) const {
        return x >= 0 && x < width && y >= 0 && y < height
                   ? alphas[static_cast<std::size_t>(std::int64_t{y} * width + x)]
                   : 0;
    }

    /// It grows as ink gathers in fewer pixels.
    [[nodiscard]] long sharpness() const {
        return std::inner_product(alphas.begin(), alphas.end(), alphas.begin(), 0L);
    }

    /// Whether one crosses the step (dx, dy) here. The faint rim of a curve is none.
    [[nodiscard]] bool is_thin_stroke(int x, int y, int dx, int dy) const {
        const int own = at(x, y);
        const int before = at(x - dx, y - dy);
        const int after = at(x + dx, y + dy);
        const auto [fainter, darker] = std::minmax({at(x - dy, y - dx), at(x + dy, y + dx)});
        return own > before && own >= after && own + std::max(before, after) >= 112 &&
               (fainter != 0 || darker < 128);
    }

    /// The pixels that are half covered, and the darker of two that share a stroke too thin for that.
    [[nodiscard]] std::vector<std::uint8_t> solid_pixels() const {
        std::vector<std::uint8_t> pixels;
        for (int y = 0; y < height; ++y) {
            for (int x = 0; x < width; ++x) {
                const bool solid =
                    at(x, y) >= 128 || is_thin_stroke(x, y, 1, 0) || is_thin_stroke(x, y, 0, 1);
                pixels.push_back(solid ? 1 : 0);
            }
        }
        return pixels;
    }

    int left = 0;
    int top = 0;
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> alphas{};
};

Picture hollow_box(int ascent) {
    const int height = std::max(ascent * 3 / 4, 3);
    Picture box{1, -height, std::max(height * 2 / 3, 3), height};
    for (int y = 0; y < box.height; ++y) {
        for (int x = 0; x < box.width; ++x) {
            box.alphas.push_back(x == 0 || y == 0 || x == box.width - 1 || y == box.height - 1 ? 255 : 0);
        }
    }
    return box;
}

/// A font file at one size.
class Face {
public:
    Face(std::span<const std::byte> file, int pixel_height) {
        const auto directory = static_cast<int>(check_tables(file));
        if (stbtt_InitFont(&info_, reinterpret_cast<const unsigned char*>(file.data()), directory) == 0) {
            throw std::runtime_error{"it has no Unicode character map, or no outlines that can be read"};
        }
        int descent = 0;
        stbtt_GetFontVMetrics(&info_, &ascent_, &descent, &gap_);
        if (ascent_ <= 0 || ascent_ <= descent) {
            throw std::runtime_error{"its ascender and descender leave it no height"};
        }
        scale_ = stbtt_ScaleForPixelHeight(&info_, static_cast<float>(pixel_height));
    }

    [[nodiscard]] long ascent() const { return pixels(ascent_); }
    [[nodiscard]] long line_gap() const { return std::max(pixels(gap_), 0L); }

    /// 0 if it has none.
    [[nodiscard]] int glyph_of(char32_t character) const {
        const int glyph = stbtt_FindGlyphIndex(&info_, static_cast<int>(character));
        return glyph > 0 && glyph < info_.numGlyphs ? glyph : 0;
    }

    [[nodiscard]] long advance(int glyph) const {
        int units = 0;
        stbtt_GetGlyphHMetrics(&info_, glyph, &units, nullptr);
        return pixels(units);
    }

    [[nodiscard]] long kerning(int glyph, int next) const {
        return pixels(stbtt_GetGlyphKernAdvance(&info_, glyph, next));
    }

    /// stb_truetype does no hinting, so this slides the glyph to where its stems best meet the pixels.
    [[nodiscard]] Picture picture(int glyph) const {
        Picture best = picture(glyph, 0);
        for (const float shift : {-0.125F, 0.125F, -0.25F, 0.25F, -0.375F, 0.375F}) {
            if (Picture other = picture(glyph, shift); other.sharpness() > best.sharpness()) {
                best = std::move(other);
            }
        }
        return best;
    }

private:
    [[nodiscard]] long pixels(int units) const { return std::lround(static_cast<float>(units) * scale_); }

    [[nodiscard]] Picture picture(int glyph, float shift) const {
        Picture drawn;
        int right = 0;
        int bottom = 0;
        stbtt_GetGlyphBitmapBoxSubpixel(&info_, glyph, scale_, scale_, shift, 0, &drawn.left, &drawn.top,
                                        &right, &bottom);
        drawn.width = narrowed<std::uint8_t>(right - drawn.left);
        drawn.height = narrowed<std::uint8_t>(bottom - drawn.top);
        drawn.alphas.resize(static_cast<std::size_t>(drawn.width) * static_cast<std::size_t>(drawn.height));
        stbtt_MakeGlyphBitmapSubpixel(&info_, drawn.alphas.data(), drawn.width, drawn.height, drawn.width,
                                      scale_, scale_, shift, 0, glyph);
        return drawn;
    }

    stbtt_fontinfo info_{};
    int ascent_ = 0;
    int gap_ = 0;
    float scale_ = 0;
};

template <class Element>
void append(std::vector<std::byte>& bytes, const std::vector<Element>& elements) {
    const std::span added = std::as_bytes(std::span{elements});
    bytes.insert(bytes.end(), added.begin(), added.end());
    bytes.resize((bytes.size() + font_alignment - 1) / font_alignment * font_alignment);
}

class Writer {
public:
    Writer(const Face& face, const Options& options, const std::vector<char32_t>& characters) {
        gather_ranges(characters, [&](const GlyphRange& range) { ranges_.push_back(range); });
        header_.anti_aliased = options.anti_aliased ? 1 : 0;
        header_.line_height = narrowed<std::uint8_t>(options.pixel_height + face.line_gap());
        header_.ascent = narrowed<std::uint8_t>(face.ascent());
        header_.range_count = static_cast<std::uint16_t>(ranges_.size());
        header_.glyph_count = static_cast<std::uint16_t>(characters.size() + 1);
    }

    void add(const Picture& picture, long advance, const std::vector<KerningPair>& pairs) {
        std::vector<InkBox> boxes;
        if (header_.anti_aliased == 0) {
            std::vector<std::uint8_t> pixels = picture.solid_pixels();
            cover_with_boxes(pixels, static_cast<std::size_t>(picture.width),
                             [&](const InkBox& box) { boxes.push_back(box); });
        }
        glyphs_.push_back({.data = static_cast<std::uint32_t>(header_.data_offset() + data_.size()),
                           .box_count = static_cast<std::uint16_t>(boxes.size()),
                           .pair_count = static_cast<std::uint8_t>(pairs.size()),
                           .advance = narrowed<std::uint8_t>(advance),
                           .left = narrowed<std::int8_t>(picture.left),
                           .top = narrowed<std::int8_t>(picture.top),
                           .width = static_cast<std::uint8_t>(picture.width),
                           .height = static_cast<std::uint8_t>(picture.height)});
        header_.ink_top = std::min(header_.ink_top, static_cast<std::int16_t>(picture.top));
        header_.ink_bottom =
            std::max(header_.ink_bottom, static_cast<std::int16_t>(picture.top + picture.height));
        append(data_, pairs);
        header_.anti_aliased != 0 ? append(data_, picture.alphas) : append(data_, boxes);
    }

    std::vector<std::byte> finish() {
        header_.bytes = static_cast<std::uint32_t>(header_.data_offset() + data_.size());
        std::vector<std::byte> bytes;
        append(bytes, std::vector{header_});
        append(bytes, ranges_);
        append(bytes, glyphs_);
        append(bytes, data_);
        return bytes;
    }

private:
    FontHeader header_;
    std::vector<GlyphRange> ranges_;
    std::vector<Glyph> glyphs_;
    std::vector<std::byte> data_;
};

/// A glyph's number in the baked font and in the file.
struct Follower {
    std::uint16_t baked;
    int original;
};

std::vector<KerningPair> pairs_of(const Face& face, int glyph, const std::vector<Follower>& followers) {
    std::vector<KerningPair> pairs;
    const long least = -face.advance(glyph);
    for (const Follower& next : followers) {
        if (const long pixels = std::max(face.kerning(glyph, next.original), least); pixels != 0) {
            pairs.push_back({next.baked, narrowed<std::int16_t>(pixels)});
        }
    }
    // A glyph has room for so many, and the slightest go first.
    for (int slight = 1; pairs.size() > 255; ++slight) {
        std::erase_if(pairs, [slight](const KerningPair& pair) { return std::abs(pair.pixels) <= slight; });
    }
    return pairs;
}

std::vector<std::byte> write_font(const Face& face, const Options& options,
                                  const std::vector<char32_t>& characters) {
    std::vector<Follower> followers;
    for (std::size_t i = 0; i < characters.size(); ++i) {
        if (options.kerning && may_kern(characters[i])) {
            followers.push_back({static_cast<std::uint16_t>(i + 1), face.glyph_of(characters[i])});
        }
    }
    Writer writer{face, options, characters};
    // A font's own glyph for a missing character may be blank.
    const Picture box = hollow_box(static_cast<int>(face.ascent()));
    writer.add(box, box.width + 2, {});
    for (const char32_t character : characters) {
        const int glyph = face.glyph_of(character);
        writer.add(face.picture(glyph), face.advance(glyph),
                   may_kern(character) ? pairs_of(face, glyph, followers) : std::vector<KerningPair>{});
    }
    return writer.finish();
}

Baked bake_unnamed(std::span<const std::byte> file, const Options& options) {
    if (options.pixel_height < min_pixel_height || options.pixel_height > max_pixel_height) {
        throw std::runtime_error{"a height of " + std::to_string(options.pixel_height) +
                                 " pixels is not from " + std::to_string(min_pixel_height) + " to " +
                                 std::to_string(max_pixel_height)};
    }
    const Face face{file, options.pixel_height};
    const bool chosen = !options.characters.empty();
    Baked baked;
    std::vector<char32_t> characters;
    for (const char32_t character : chosen ? characters_in(options.characters) : usual_characters()) {
        if (face.glyph_of(character) != 0) {
            characters.push_back(character);
        } else if (chosen) {
            baked.missing.push_back(character);
        }
    }
    if (characters.empty() || (characters.back() == ' ' && !baked.missing.empty())) {
        throw std::runtime_error{"it has none of the characters to bake"};
    }
    if (characters.size() > max_characters) {
        throw std::runtime_error{"a baked font holds at most " + std::to_string(max_characters) +
                                 " characters"};
    }
    baked.bytes = write_font(face, options, characters);
    return baked;
}

} // namespace

Baked bake(std::span<const std::byte> file, const std::string& name, const Options& options) {
    try {
        return bake_unnamed(file, options);
    } catch (const std::runtime_error& error) {
        throw std::runtime_error{"cannot bake font " + name + ": " + error.what()};
    }
}

} // namespace daub::font
