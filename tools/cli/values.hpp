// The text of options to their values. Each gives nothing unless the whole text is good.
#pragma once

#include "cli/job.hpp"

#include <algorithm>
#include <charconv>

namespace daub::cli {

template <class Number>
std::optional<Number> to_number(std::string_view text, auto... base) {
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base...);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional{number} : std::nullopt;
}

template <class Number>
auto number_from(Number least, Number most) {
    return [=](std::string_view text) {
        const std::optional<Number> number = to_number<Number>(text);
        return number >= least && number <= most ? number : std::nullopt;
    };
}

/// The enumerator whose place in `names` has the text.
template <class Enum>
auto one_of(std::span<const std::string_view> names) {
    return [=](std::string_view text) {
        const auto found = std::ranges::find(names, text);
        return found != names.end() ? std::optional{static_cast<Enum>(found - names.begin())} : std::nullopt;
    };
}

/// WxH
std::optional<Size> to_size(std::string_view text);

/// RRGGBB
std::optional<Colour> to_colour(std::string_view text);

/// RRGGBB or none
std::optional<Background> to_background(std::string_view text);

/// RRGGBB,NEAR,FAR or RRGGBB,DENSITY
std::optional<source::Fog> to_fog(std::string_view text);

/// In decimal, or after 0x or 0b.
std::optional<std::uint32_t> to_mask(std::string_view text);

/// X,Y and X,Y,Z
std::optional<glm::dvec2> to_pair(std::string_view text);
std::optional<glm::dvec3> to_point(std::string_view text);

/// From hexadecimal code points and ranges, such as 20-7E,U+410-U+44F, to UTF-8.
std::optional<std::string> to_characters(std::string_view text);

} // namespace daub::cli
