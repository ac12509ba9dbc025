#pragma once

#include "font/bake.hpp"
#include "source/files.hpp"

inline const std::vector<std::byte>& dejavu_sans() {
    static const std::vector<std::byte> file = daub::source::read_file(DAUB_TEST_FONT);
    return file;
}

inline std::vector<std::byte> baked_dejavu(const daub::font::Options& options) {
    return daub::font::bake(dejavu_sans(), "DejaVuSans.ttf", options).bytes;
}
