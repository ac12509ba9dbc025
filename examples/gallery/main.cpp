// Draws every effect into one labelled picture: gallery docs/images/gallery.png
#include "gallery/gallery.hpp"

#include <stb_image_write.h>

#include <cstdlib>
#include <iostream>

int main(int count, char** arguments) try {
    if (count != 2 || arguments[1][0] == '-') {
        throw std::runtime_error{"usage: gallery OUT.png"};
    }
    const gallery::Picture picture = gallery::draw_gallery();
    if (stbi_write_png(arguments[1], picture.size.width, picture.size.height, 3, picture.pixels.data(), 0) ==
        0) {
        throw std::runtime_error{std::string{"cannot write "} + arguments[1]};
    }
    return EXIT_SUCCESS;
} catch (const std::exception& error) {
    std::cerr << "gallery: " << error.what() << '\n';
    return EXIT_FAILURE;
}
