#include "cli/values.hpp"

namespace daub::cli {
namespace {

std::vector<std::string_view> split(std::string_view text, char between) {
    std::vector<std::string_view> parts;
    for (std::size_t end = text.find(between); end != std::string_view::npos; end = text.find(between)) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.push_back(text);
    return parts;
}

/// Empty unless all are numbers.
std::vector<double> to_numbers(std::string_view text) {
    std::vector<double> numbers;
    for (const std::string_view part : split(text, ',')) {
        const std::optional<double> number = number_from(-1e30, 1e30)(part);
        if (!number) {
            return {};
        }
        numbers.push_back(*number);
    }
    return numbers;
}

std::optional<std::uint32_t> to_code_point(std::string_view text) {
    const bool prefixed = text.starts_with("U+") || text.starts_with("0x");
    const std::optional<std::uint32_t> code = to_number<std::uint32_t>(text.substr(prefixed ? 2 : 0), 16);
    return code <= 0x10FFFFU ? code : std::nullopt;
}

void append_utf8(std::uint32_t code, std::string& text) {
    const int more = (code >= 0x80 ? 1 : 0) + (code >= 0x800 ? 1 : 0) + (code >= 0x10000 ? 1 : 0);
    text += static_cast<char>(more == 0 ? code : 0xFF80U >> more | code >> 6 * more);
    for (int i = more - 1; i >= 0; --i) {
        text += static_cast<char>(0x80 | (code >> 6 * i & 63));
    }
}

} // namespace

std::optional<Size> to_size(std::string_view text) {
    const auto side = number_from(1, max_picture_side);
    const std::vector<std::string_view> parts = split(text, 'x');
    if (parts.size() != 2 || !side(parts[0]) || !side(parts[1])) {
        return std::nullopt;
    }
    return Size{*side(parts[0]), *side(parts[1])};
}

std::optional<Colour> to_colour(std::string_view text) {
    const std::optional<std::uint32_t> rgb = to_number<std::uint32_t>(text, 16);
    return rgb && text.size() == 6 ? std::optional{Colour::hex(*rgb)} : std::nullopt;
}

std::optional<Background> to_background(std::string_view text) {
    const std::optional<Colour> colour = to_colour(text);
    return colour || text == "none" ? std::optional{Background{colour}} : std::nullopt;
}

std::optional<source::Fog> to_fog(std::string_view text) {
    const std::size_t comma = text.find(',');
    const std::optional<Colour> colour = to_colour(text.substr(0, comma));
    if (!colour || comma == std::string_view::npos) {
        return std::nullopt;
    }
    const std::vector<double> numbers = to_numbers(text.substr(comma + 1));
    const glm::dvec3 shares = glm::dvec3{colour->red, colour->green, colour->blue} / 255.0;
    if (numbers.size() == 1 && numbers[0] > 0) {
        return source::Fog{.colour = shares, .exponential = true, .density = numbers[0]};
    }
    if (numbers.size() == 2 && numbers[0] >= 0 && numbers[0] < numbers[1]) {
        return source::Fog{.colour = shares, .near_distance = numbers[0], .far_distance = numbers[1]};
    }
    return std::nullopt;
}

std::optional<std::uint32_t> to_mask(std::string_view text) {
    if (text.starts_with("0x") || text.starts_with("0b")) {
        return to_number<std::uint32_t>(text.substr(2), text[1] == 'x' ? 16 : 2);
    }
    return to_number<std::uint32_t>(text);
}

std::optional<glm::dvec2> to_pair(std::string_view text) {
    const std::vector<double> numbers = to_numbers(text);
    return numbers.size() == 2 ? std::optional{glm::dvec2{numbers[0], numbers[1]}} : std::nullopt;
}

std::optional<glm::dvec3> to_point(std::string_view text) {
    const std::vector<double> numbers = to_numbers(text);
    return numbers.size() == 3 ? std::optional{glm::dvec3{numbers[0], numbers[1], numbers[2]}} : std::nullopt;
}

std::optional<std::string> to_characters(std::string_view text) {
    std::string characters;
    for (const std::string_view range : split(text, ',')) {
        const std::vector<std::string_view> ends = split(range, '-');
        const std::optional<std::uint32_t> first = to_code_point(ends.front());
        const std::optional<std::uint32_t> last = to_code_point(ends.back());
        if (ends.size() > 2 || !first || !last || *first > *last) {
            return std::nullopt;
        }
        for (std::uint32_t code = *first; code <= *last; ++code) {
            // Surrogates are no characters.
            if (code < 0xD800 || code > 0xDFFF) {
                append_utf8(code, characters);
            }
        }
    }
    return characters;
}

} // namespace daub::cli
