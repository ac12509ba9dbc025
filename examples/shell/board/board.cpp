// The display, keys, pointer and clock of any of the ports.
#include "shell/backend.hpp"
#include "shell/game.hpp"

#include <daub/board.hpp>

namespace shell::backend {

namespace board = daub::board;

static_assert(encoding == board::encoding);

Display open(daub::Size /*wish*/) {
    board::open();
    return {board::size(), board::ticks_per_second, std::string_view{board::name} == "gba"};
}

void set_palette(const daub::Palette& palette) {
    board::set_palette(palette);
}

void* page() {
    return board::page().data();
}

void present(bool late) {
    board::show(late ? board::Flip::at_once : board::Flip::at_blank);
}

std::optional<Controls> poll() {
    namespace key = board::key;
    // In the order of Button.
    static constexpr std::array bits{key::up, key::down, key::left, key::right, key::a,
                                     key::b,  key::l,    key::r,    key::start, key::select};
    const std::uint32_t keys = board::keys();
    Controls controls;
    for (std::size_t index = 0; index < bits.size(); ++index) {
        controls.hold(static_cast<Button>(index), (keys & bits[index]) != 0);
    }
    if (const std::optional<board::Pointer> pointer = board::pointer(); pointer && pointer->pressed) {
        controls.touch(Pointer::at_pixel(pointer->x, pointer->y, board::size()));
    }
    if (controls.held(Button::start) && controls.held(Button::select)) {
        return std::nullopt;
    }
    return controls;
}

std::uint32_t ticks() {
    return board::ticks();
}

} // namespace shell::backend
