// Turns a keyboard's events into the bits of board::keys().
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace daub::board {

struct Binding {
    int code;
    std::uint32_t key;
};

/// Keeps each binding apart, so that letting go of W does not release Up.
template <const auto& Bindings>
class Keyboard {
public:
    void set(int code, bool down) {
        for (std::size_t i = 0; i != Bindings.size(); ++i) {
            if (Bindings[i].code == code) {
                held_[i] = down;
                tapped_ |= down ? Bindings[i].key : 0;
            }
        }
    }

    std::uint32_t take_keys() {
        std::uint32_t keys = tapped_;
        tapped_ = 0;
        for (std::size_t i = 0; i != Bindings.size(); ++i) {
            keys |= held_[i] ? Bindings[i].key : 0;
        }
        return keys;
    }

private:
    std::array<bool, Bindings.size()> held_{};
    std::uint32_t tapped_ = 0;
};

} // namespace daub::board
