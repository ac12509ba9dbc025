#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <concepts>
#include <cstdint>
#include <string_view>

namespace shell {

/// A number with leading zeros.
struct Padded {
    std::int32_t value;
    int digits;
};

/// A line that is built with no heap: `Text{} << "Score " << score`. What does not fit is left out.
class Text {
public:
    static constexpr std::size_t capacity = 159;

    Text() { characters_[0] = '\0'; }

    Text& operator<<(std::string_view more) {
        const std::size_t count = std::min(more.size(), capacity - size_);
        std::copy_n(more.data(), count, characters_.data() + size_);
        size_ += count;
        characters_[size_] = '\0';
        return *this;
    }

    Text& operator<<(char character) { return *this << std::string_view{&character, 1}; }

    template <std::integral Integer>
    Text& operator<<(Integer number) {
        return *this << Padded{static_cast<std::int32_t>(number), 0};
    }

    Text& operator<<(Padded number) {
        std::array<char, 11> digits{};
        const char* const end = std::to_chars(digits.begin(), digits.end(), number.value).ptr;
        for (auto count = end - digits.begin(); number.value >= 0 && count < number.digits; ++count) {
            *this << '0';
        }
        return *this << std::string_view{digits.begin(), end};
    }

    operator std::string_view() const { return view(); }
    [[nodiscard]] std::string_view view() const { return {characters_.data(), size_}; }
    [[nodiscard]] const char* c_str() const { return characters_.data(); }

private:
    std::array<char, capacity + 1> characters_;
    std::size_t size_ = 0;
};

} // namespace shell
