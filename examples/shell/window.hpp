// A framebuffer, keys and a clock. A port replaces window.cpp.
#pragma once

#include "shell/keys.hpp"
#include <daub/surface.hpp>

#include <memory>

namespace shell {

class Window {
public:
    /// If there can be no window, prints the cause and ends the program with status 1.
    explicit Window(const char* title);
    ~Window();

    /// Waits for the next step and reads the keys. False once the player has quit.
    bool next_step();

    [[nodiscard]] Keys keys() const;

    /// 320x240, in RGB565.
    [[nodiscard]] daub::Surface screen();

    /// Shows what has been painted on the screen.
    void present();

private:
    struct Platform;
    std::unique_ptr<Platform> platform_;
};

} // namespace shell
