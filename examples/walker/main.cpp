#include "shell/play.hpp"
#include "walker/view.hpp"

int main() {
    shell::play<walker::Game, walker::View>("walker");
}
