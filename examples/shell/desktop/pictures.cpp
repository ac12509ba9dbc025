#include "cli/gif.hpp"
#include "shell/hosted/host.hpp"
#include "shell/input.hpp"
#include "source/files.hpp"
#include "source/image.hpp"

#include <stdexcept>

namespace shell::backend {
namespace {

using daub::source::Image;

constexpr std::size_t max_gif_pixels = std::size_t{1} << 26;

/// The frames of the GIF, from top to bottom.
Image& film() {
    static Image stack;
    return stack;
}

void append(Image& image, const daub::Surface& frame) {
    image.width = frame.size.width;
    image.height += frame.size.height;
    for (int y = 0; y < frame.size.height; ++y) {
        for (int x = 0; x < frame.size.width; ++x) {
            const daub::Colour colour = frame.colour_at(x, y);
            image.texels.push_back({colour.red, colour.green, colour.blue, 255});
        }
    }
}

} // namespace

bool is_same_file(const char* a, const char* b) {
    std::error_code error;
    return std::filesystem::equivalent(a, b, error);
}

void keep_picture(const Options& options, const daub::Surface& frame) {
    if (options.gif == nullptr) {
        return;
    }
    append(film(), frame);
    if (film().texels.size() > max_gif_pixels) {
        quit(options.gif, "more than 67,108,864 pixels in all; use --from or --every");
    }
}

void write_pictures(const Options& options, const daub::Surface& last_frame) try {
    if (options.png != nullptr) {
        Image image;
        append(image, last_frame);
        daub::source::write_file(options.png, daub::source::encode_png(image));
    }
    if (options.gif != nullptr) {
        const int frames = film().height / last_frame.size.height;
        if (frames == 0) {
            quit(options.gif, "the game ended before the frame that --from names");
        }
        const double rate = static_cast<double>(steps_per_second) / options.every;
        daub::source::write_file(options.gif, daub::cli::encode_gif(film(), frames, rate, [](double) {}));
    }
} catch (const std::runtime_error& error) {
    quit(error.what());
}

} // namespace shell::backend
