#include "shell/window.hpp"

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <thread>

namespace shell {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int width = 320;
constexpr int height = 240;
constexpr int zoom = 3;
constexpr auto step_time = std::chrono::microseconds{1'000'000 / steps_per_second};

void require(bool succeeded, const char* title) {
    if (!succeeded) {
        std::fprintf(stderr, "%s: cannot open a window: %s\n", title, SDL_GetError());
        std::exit(EXIT_FAILURE);
    }
}

} // namespace

struct Window::Platform {
    SDL_Window* window = nullptr;
    SDL_Renderer* renderer = nullptr;
    SDL_Texture* texture = nullptr;
    std::array<std::uint16_t, std::size_t{width} * height> pixels{};
    Clock::time_point due = Clock::now();
    Keys keys;
};

Window::Window(const char* title) : platform_{std::make_unique<Platform>()} {
    Platform& p = *platform_;
    SDL_SetMainReady();
    require(SDL_Init(SDL_INIT_VIDEO) == 0, title);
    // With no display, SDL falls back on a driver that shows nothing and gets no keys.
    if (SDL_getenv("SDL_VIDEODRIVER") == nullptr &&
        SDL_strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0) {
        SDL_SetError("there is no display");
        require(false, title);
    }
    p.window = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, zoom * width,
                                zoom * height, SDL_WINDOW_RESIZABLE);
    require(p.window != nullptr, title);
    p.renderer = SDL_CreateRenderer(p.window, -1, 0);
    require(p.renderer != nullptr, title);
    SDL_RenderSetLogicalSize(p.renderer, width, height);
    p.texture =
        SDL_CreateTexture(p.renderer, SDL_PIXELFORMAT_RGB565, SDL_TEXTUREACCESS_STREAMING, width, height);
    require(p.texture != nullptr, title);
}

Window::~Window() {
    SDL_DestroyTexture(platform_->texture);
    SDL_DestroyRenderer(platform_->renderer);
    SDL_DestroyWindow(platform_->window);
    SDL_Quit();
}

bool Window::next_step() {
    std::this_thread::sleep_until(platform_->due);
    // After a stall the game carries on from where it was, and does not race to catch up.
    platform_->due = std::max(platform_->due + step_time, Clock::now());

    // A tap that ends within the step still counts for it.
    std::array<bool, SDL_NUM_SCANCODES> tapped{};
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (event.type == SDL_QUIT) {
            return false;
        }
        if (event.type == SDL_KEYDOWN) {
            tapped[event.key.keysym.scancode] = true;
        }
    }
    const Uint8* const held = SDL_GetKeyboardState(nullptr);
    const auto pressed = [&](SDL_Scancode key) { return tapped[key] || held[key] != 0; };
    platform_->keys = {.up = pressed(SDL_SCANCODE_UP) || pressed(SDL_SCANCODE_W),
                       .down = pressed(SDL_SCANCODE_DOWN) || pressed(SDL_SCANCODE_S),
                       .left = pressed(SDL_SCANCODE_LEFT) || pressed(SDL_SCANCODE_A),
                       .right = pressed(SDL_SCANCODE_RIGHT) || pressed(SDL_SCANCODE_D)};
    return !pressed(SDL_SCANCODE_ESCAPE);
}

Keys Window::keys() const {
    return platform_->keys;
}

daub::Surface Window::screen() {
    return {platform_->pixels.data(), width, height, daub::rgb565};
}

void Window::present() {
    const Platform& p = *platform_;
    SDL_UpdateTexture(p.texture, nullptr, p.pixels.data(), width * sizeof(std::uint16_t));
    SDL_RenderClear(p.renderer);
    SDL_RenderCopy(p.renderer, p.texture, nullptr, nullptr);
    SDL_RenderPresent(p.renderer);
}

} // namespace shell
