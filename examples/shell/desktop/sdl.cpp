// A window, keys, gamepads, the mouse and sound, through SDL2.
#include "shell/backend.hpp"
#include "shell/game.hpp"
#include "shell/hosted/host.hpp"
#include "shell/synth.hpp"

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <vector>

namespace shell::backend {
namespace {

struct Binding {
    Button button;
    std::array<SDL_Scancode, 3> keys; ///< By position, whatever the keyboard's layout.
    SDL_GameControllerButton pad;
    SDL_GameControllerAxis axis = SDL_CONTROLLER_AXIS_INVALID;
    int sign = 1;
};

constexpr std::array<Binding, 10> bindings{{
    {Button::up,
     {SDL_SCANCODE_UP, SDL_SCANCODE_W},
     SDL_CONTROLLER_BUTTON_DPAD_UP,
     SDL_CONTROLLER_AXIS_LEFTY,
     -1},
    {Button::down,
     {SDL_SCANCODE_DOWN, SDL_SCANCODE_S},
     SDL_CONTROLLER_BUTTON_DPAD_DOWN,
     SDL_CONTROLLER_AXIS_LEFTY},
    {Button::left,
     {SDL_SCANCODE_LEFT, SDL_SCANCODE_A},
     SDL_CONTROLLER_BUTTON_DPAD_LEFT,
     SDL_CONTROLLER_AXIS_LEFTX,
     -1},
    {Button::right,
     {SDL_SCANCODE_RIGHT, SDL_SCANCODE_D},
     SDL_CONTROLLER_BUTTON_DPAD_RIGHT,
     SDL_CONTROLLER_AXIS_LEFTX},
    {Button::a,
     {SDL_SCANCODE_SPACE, SDL_SCANCODE_Z},
     SDL_CONTROLLER_BUTTON_A,
     SDL_CONTROLLER_AXIS_TRIGGERRIGHT},
    {Button::b,
     {SDL_SCANCODE_LSHIFT, SDL_SCANCODE_RSHIFT, SDL_SCANCODE_X},
     SDL_CONTROLLER_BUTTON_B,
     SDL_CONTROLLER_AXIS_TRIGGERLEFT},
    {Button::l, {SDL_SCANCODE_Q}, SDL_CONTROLLER_BUTTON_LEFTSHOULDER},
    {Button::r, {SDL_SCANCODE_E}, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER},
    {Button::start, {SDL_SCANCODE_RETURN, SDL_SCANCODE_KP_ENTER}, SDL_CONTROLLER_BUTTON_START},
    {Button::select, {SDL_SCANCODE_TAB}, SDL_CONTROLLER_BUTTON_BACK},
}};

constexpr int dead_zone = 12000;

struct Desktop {
    daub::Size size;
    std::vector<std::uint16_t> pixels;
    SDL_Window* window = nullptr;
    SDL_Renderer* renderer = nullptr;
    SDL_Texture* texture = nullptr;
    std::vector<SDL_GameController*> pads;
    Pointer pointer;
    SDL_AudioDeviceID audio = 0;
    Synth synth;
} desktop;

void require(bool succeeded) {
    if (!succeeded) {
        quit("cannot open a window", SDL_GetError());
    }
}

/// A game is still a game with no sound and no gamepad, so these may fail.
void open_extras() {
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
        SDL_AudioSpec wanted{};
        wanted.freq = Synth::samples_per_second;
        wanted.format = AUDIO_S16SYS;
        wanted.channels = 1;
        wanted.samples = 512;
        desktop.audio = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
        SDL_PauseAudioDevice(desktop.audio, 0);
    }
}

bool is_held(const Binding& binding) {
    const Uint8* const keys = SDL_GetKeyboardState(nullptr);
    return std::ranges::any_of(binding.keys, [&](SDL_Scancode key) { return keys[key] != 0; }) ||
           std::ranges::any_of(desktop.pads, [&](SDL_GameController* pad) {
               return SDL_GameControllerGetButton(pad, binding.pad) != 0 ||
                      (binding.axis != SDL_CONTROLLER_AXIS_INVALID &&
                       SDL_GameControllerGetAxis(pad, binding.axis) * binding.sign > dead_zone);
           });
}

bool presses(const SDL_Event& event, const Binding& binding) {
    if (event.type == SDL_KEYDOWN) {
        const SDL_Scancode key = event.key.keysym.scancode;
        return key != SDL_SCANCODE_UNKNOWN && std::ranges::count(binding.keys, key) != 0;
    }
    return event.type == SDL_CONTROLLERBUTTONDOWN && event.cbutton.button == binding.pad;
}

/// A tap that ends within the step still counts for it. False to quit.
bool handle(const SDL_Event& event, Controls& controls) {
    for (const Binding& binding : bindings) {
        controls.hold(binding.button, presses(event, binding));
    }
    switch (event.type) {
    case SDL_MOUSEMOTION:
        desktop.pointer = Pointer::at_pixel(event.motion.x, event.motion.y, desktop.size);
        break;
    case SDL_MOUSEBUTTONDOWN:
        desktop.pointer = Pointer::at_pixel(event.button.x, event.button.y, desktop.size);
        controls.hold(Button::touch, event.button.button == SDL_BUTTON_LEFT);
        break;
    case SDL_CONTROLLERDEVICEADDED:
        if (SDL_GameController* const pad = SDL_GameControllerOpen(event.cdevice.which)) {
            desktop.pads.push_back(pad);
        }
        break;
    case SDL_KEYDOWN:
        if (event.key.keysym.scancode == SDL_SCANCODE_F11 && event.key.repeat == 0) {
            const Uint32 flags = SDL_GetWindowFlags(desktop.window);
            SDL_SetWindowFullscreen(desktop.window, ~flags & SDL_WINDOW_FULLSCREEN_DESKTOP);
        }
        return event.key.keysym.scancode != SDL_SCANCODE_ESCAPE;
    default:
        break;
    }
    return event.type != SDL_QUIT;
}

} // namespace

Display open(daub::Size wish) {
    SDL_SetMainReady();
    require(SDL_Init(SDL_INIT_VIDEO) == 0);
    // With no display, SDL falls back on a driver that shows nothing and gets no keys.
    if (SDL_getenv("SDL_VIDEODRIVER") == nullptr &&
        SDL_strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0) {
        quit("cannot open a window", "there is no display; try --demo --frames 300 --png out.png");
    }
    const int zoom = std::max(1, std::min(1280 / wish.width, 720 / wish.height));
    desktop.size = wish;
    desktop.pixels.resize(static_cast<std::size_t>(wish.width) * static_cast<std::size_t>(wish.height));
    desktop.window = SDL_CreateWindow(program.name, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                      zoom * wish.width, zoom * wish.height, SDL_WINDOW_RESIZABLE);
    require(desktop.window != nullptr);
    desktop.renderer = SDL_CreateRenderer(desktop.window, -1, 0);
    require(desktop.renderer != nullptr);
    SDL_RenderSetLogicalSize(desktop.renderer, wish.width, wish.height);
    desktop.texture = SDL_CreateTexture(desktop.renderer, SDL_PIXELFORMAT_RGB565, SDL_TEXTUREACCESS_STREAMING,
                                        wish.width, wish.height);
    require(desktop.texture != nullptr);
    open_extras();
    return {wish, 1'000'000};
}

void set_palette(const daub::Palette& /*palette*/) {}

void* page() {
    return desktop.pixels.data();
}

void present(bool /*late*/) {
    SDL_UpdateTexture(desktop.texture, nullptr, desktop.pixels.data(), 2 * desktop.size.width);
    SDL_RenderClear(desktop.renderer);
    SDL_RenderCopy(desktop.renderer, desktop.texture, nullptr, nullptr);
    SDL_RenderPresent(desktop.renderer);
}

std::optional<Controls> poll() {
    Controls controls;
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (!handle(event, controls)) {
            SDL_Quit(); // Not from atexit, where it would wait for ever for an X server that has gone.
            return std::nullopt;
        }
    }
    for (const Binding& binding : bindings) {
        controls.hold(binding.button, is_held(binding));
    }
    if (controls.held(Button::touch) || (SDL_GetMouseState(nullptr, nullptr) & SDL_BUTTON_LMASK) != 0) {
        controls.touch(desktop.pointer);
    }
    return controls;
}

std::uint32_t ticks() {
    return SDL_GetTicks() * 1000;
}

void rest() {
    SDL_Delay(1);
}

void sound(const Voices& voices) {
    // Two steps' worth waits in the queue: less would crackle, and more would lag.
    std::array<std::int16_t, Synth::samples_per_second / steps_per_second> samples{};
    for (int part = 0;
         part < 2 && desktop.audio != 0 && SDL_GetQueuedAudioSize(desktop.audio) < 2 * sizeof samples;
         ++part) {
        desktop.synth.fill(voices, samples);
        SDL_QueueAudio(desktop.audio, samples.data(), sizeof samples);
    }
}

std::string save_path() {
    char* const directory = SDL_GetPrefPath("", "daub");
    std::string path = directory != nullptr ? std::string{directory} + program.name : "";
    SDL_free(directory);
    return path;
}

} // namespace shell::backend
