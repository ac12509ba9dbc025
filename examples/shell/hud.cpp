#include "shell/hud.hpp"

namespace shell {
namespace {

using namespace daub;

constexpr Colour dark = Colour::hex(0x101018);
/// No character of the built-in font advances further.
constexpr int widest_character = 10;

/// Each is 0 at the left or top, 1 in the middle and 2 at the far side.
int column_of(Anchor anchor) {
    return static_cast<int>(anchor) % 3;
}

int row_of(Anchor anchor) {
    return static_cast<int>(anchor) / 3;
}

} // namespace

Hud::Hud(const Surface& surface)
    : canvas_{surface}, unit_{std::max(1, std::min(surface.size.width / 128, surface.size.height / 120))} {}

Rect Hud::place(Anchor anchor, Size size, int x, int y) const {
    const auto start = [this](int screen, int length, int side, int offset) {
        return (screen - (length + 2 * margin) * unit_) * side / 2 + (margin + offset) * unit_;
    };
    return {start(canvas_.size().width, size.width, column_of(anchor), x),
            start(canvas_.size().height, size.height, row_of(anchor), y), size.width * unit_,
            size.height * unit_};
}

int Hud::scale_for(std::string_view utf8, TextSize size) const {
    const std::array scales{(unit_ + 1) / 2, unit_, 2 * unit_};
    const int wanted = scales[static_cast<std::size_t>(size)];
    const int room = canvas_.size().width - 2 * margin * unit_;
    if (wanted == 1 || static_cast<int>(utf8.size()) * widest_character * wanted <= room) {
        return wanted;
    }
    return std::clamp(room / std::max(Font::built_in().measure(utf8).width, 1), 1, wanted);
}

void Hud::text(Anchor anchor, std::string_view utf8, const Label& label) {
    const Rect point = place(anchor, {}, label.x, label.y);
    canvas_.text(Font::built_in(), utf8, point.x, point.y,
                 {.ink = label.colour,
                  .scale = scale_for(utf8, label.size),
                  .align = static_cast<Align>(column_of(anchor)),
                  .vertical = static_cast<VerticalAlign>(row_of(anchor)),
                  .shadow = label.shadow ? std::optional{black} : std::nullopt});
}

void Hud::gauge(const Rect& rect, int value, int full, Colour colour) {
    const int inside = rect.width - 2 * unit_;
    const int filled = inside * std::clamp(value, 0, std::max(full, 0)) / std::max(full, 1);
    canvas_.fill(rect, dark);
    canvas_.fill({rect.x + unit_, rect.y + unit_, filled, rect.height - 2 * unit_}, colour);
}

void Hud::panel(const Rect& rect) {
    const PixelFormat& format = *canvas_.band().format;
    const bool blends = any(format.effects & Effects::half) && format.encoding != Encoding::indexed8;
    canvas_.fill(rect, {dark, blends ? Blend::half : Blend::replace});
}

void Hud::title(std::string_view heading, std::string_view detail, Colour colour) {
    const int top = canvas_.size().height / 8 / unit_ - margin;
    text(Anchor::top, heading, {.colour = colour, .size = TextSize::large, .y = top});
    text(Anchor::top, detail, {.y = top + 2 * line + 1});
}

void Hud::banner(std::string_view heading, std::string_view detail, Colour colour) {
    const int height = (detail.empty() ? 2 : 3) * line + 6;
    const Rect band = place(Anchor::centre, {0, height});
    const Rect across{-unit_, band.y, canvas_.size().width + 2 * unit_, band.height};
    canvas_.fill(across, dark);
    canvas_.outline(across, colour, unit_);
    text(Anchor::centre, heading,
         {.colour = colour, .size = TextSize::large, .y = line + 4 - height / 2, .shadow = false});
    text(Anchor::centre, detail, {.y = line + 1, .shadow = false});
}

void Hud::menu(const Menu& menu, std::span<const std::string_view> items, Colour bar) {
    const Size size = canvas_.size();
    const int pitch = Menu::pitch * size.height / Pointer::height;
    const int middle = size.height / 2 + Menu::bar_y * size.height / Pointer::height;
    const int width = 112 * unit_;
    const int left = (size.width - width) / 2;
    const Rect clip = canvas_.clip();

    canvas_.fill({left, middle - pitch / 2, width, pitch}, dark);
    canvas_.outline({left, middle - pitch / 2, width, pitch}, bar, unit_);
    canvas_.set_clip({0, middle - 5 * pitch / 2, size.width, 5 * pitch});
    for (int index = 0; const std::string_view item : items) {
        const Fixed rows = index - menu.position();
        if (abs(rows) < 3) {
            canvas_.text(Font::built_in(), item, size.width / 2, middle + unit_ / 2 + round(rows * pitch),
                         {.ink = index == menu.selected() ? bar : white,
                          .scale = scale_for(item, TextSize::normal),
                          .align = Align::centre,
                          .vertical = VerticalAlign::middle,
                          .shadow = black});
        }
        ++index;
    }
    canvas_.set_clip(clip);
}

} // namespace shell
