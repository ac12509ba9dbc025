#include "racer/view.hpp"
#include "shell/play.hpp"

int main() {
    shell::play<racer::Game, racer::View>("racer");
}
