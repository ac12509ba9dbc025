// Writes the fields of binary files for the importers' tests.
#pragma once

#include <bit>
#include <cstdint>
#include <initializer_list>
#include <string>

namespace daub::test {

/// Little-endian, and lowest bit first.
class Bytes {
public:
    using Numbers = std::initializer_list<std::int64_t>;

    Bytes& bits(int width, Numbers numbers) {
        for (const std::int64_t number : numbers) {
            for (int i = 0; i < width; ++i, ++bit_) {
                text_.resize(bit_ / 8 + 1);
                text_.back() = static_cast<char>(text_.back() | ((number >> i) & 1) << (bit_ % 8));
            }
        }
        return *this;
    }

    Bytes& u8(Numbers numbers) { return bits(8, numbers); }
    Bytes& u16(Numbers numbers) { return bits(16, numbers); }
    Bytes& u32(Numbers numbers) { return bits(32, numbers); }

    Bytes& f32(std::initializer_list<double> numbers) {
        for (const double number : numbers) {
            u32({std::bit_cast<std::uint32_t>(static_cast<float>(number))});
        }
        return *this;
    }

    /// Starts at the next whole byte.
    Bytes& append(const std::string& text) {
        text_ += text;
        bit_ = 8 * text_.size();
        return *this;
    }
    Bytes& align() { return append(""); }

    operator std::string() const { return text_; }

private:
    std::string text_;
    std::size_t bit_ = 0;
};

} // namespace daub::test
