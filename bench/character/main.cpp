// daub-make-character OUT.daub
// Writes the asset for daub-character.elf. It has no background, so no frame is cleared.
#include "character/character.hpp"
#include "compile/compile.hpp"
#include "source/files.hpp"

#include <iostream>
#include <stdexcept>

int main(int argc, char** argv) {
    using namespace daub;
    try {
        if (argc != 2) {
            throw std::runtime_error{"usage: daub-make-character OUT.daub"};
        }
        source::write_file(argv[1],
                           compile::compile(bench::CharacterMaker::make(), {.background = std::nullopt}));
        return 0;
    } catch (const std::exception& error) {
        std::cerr << "daub-make-character: " << error.what() << '\n';
        return 1;
    }
}
